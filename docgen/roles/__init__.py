"""What the pipeline asks of a planner, a writer, an illustrator and a judge, and what they hand back."""
