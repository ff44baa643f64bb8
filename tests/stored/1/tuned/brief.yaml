cast:
  Pip: a red fox
prompt: A bedtime story about the mill, with 2 illustrations
prompts: templates
search: draft
tuned: tuned.json
