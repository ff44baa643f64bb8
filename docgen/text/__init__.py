"""Text in any language: measuring it, inline Markdown, numbers and labels."""
