prompt: A bedtime story about a small rabbit who looks for the moon, with 5 illustrations
title: Flöckchen Looks for the Moon
subtitle: A bedtime story
audience: children of four to six
style: soft clay, moonlight
theme: storybook
cast:
  Flöckchen: a small white rabbit with a red scarf
  Odo: a brown owl with glasses
sources: [story/draft.md]
outline:
  - heading: The Dark Burrow
  - image: Flöckchen with a lantern in front of a burrow, on a night with no moon
  - paragraph: She wakes, finds the moon gone and sets out
  - heading: The Owl
  - image: Flöckchen meets Odo on a log in the forest at night, with a lantern and no moon
  - paragraph: Odo has not seen the moon, and sends her to the pond
  - heading: The Pond
  - image: Flöckchen and a green frog by a pond at night, with a lantern and no moon
  - paragraph: The frog looks for the moon in the water, and points to the hill
  - heading: The Hill
  - image: Flöckchen and a hedgehog on a hill under the moon and a cloud
  - paragraph: The hedgehog teaches her to wait, and the cloud moves on
  - heading: Home
  - image: Flöckchen on a bed in her bedroom at night, with a lamp and the moon in the window
  - paragraph: The moon walks her home and she falls asleep
