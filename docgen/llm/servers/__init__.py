"""OpenAI and compatible servers. What a server refuses is learnt from the refusal."""
