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
  - image: Flöckchen walks away from her burrow with a lantern in her paw, on a night with no moon
  - paragraph: She wakes, finds the moon gone and sets out
  - heading: The Owl
  - image: In the forest at night, Flöckchen holds her lantern and looks up at Odo, who sits on a big log. There is no moon
  - paragraph: Odo has not seen the moon, and sends her to the pond
  - heading: The Pond
  - image: Flöckchen holds her lantern and watches a green frog jump into the pond, on a night with no moon
  - paragraph: The frog looks for the moon in the water, and points to the hill
  - heading: The Hill
  - image: Flöckchen sits on a hill with a hedgehog, who points at the moon beside a cloud
  - paragraph: The hedgehog teaches her to wait, and the cloud moves on
  - heading: Home
  - image: Flöckchen sleeps in her bed at night, with the moon in the window
  - paragraph: The moon walks her home and she falls asleep
