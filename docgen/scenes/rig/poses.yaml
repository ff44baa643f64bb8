# Poses, in degrees, for a figure that faces right. Each is laid over `stand`.
#   turn              of the body, from facing the viewer (0) to side-on (90)
#   lean, tip, rise   the trunk forwards; the whole figure clockwise; off the ground, in statures
#   glance, nod, tilt the head to the right, upwards, and clockwise
#   arms, legs        or one, as near_arm: forwards and outwards from hanging down, for the upper half and then the
#                     lower, and perhaps a stretch, which never lengthens an arm with a hand. Front legs and wings
#                     are arms.
#   aims              the far and then the near arm go to the target; these are their elevations at the highest
#   planted           front legs that hang down are as long as it takes to reach the ground
#   seated            a skirt lies over the thighs
#   hands             or one, as far_hand: its `fingers` in plans.yaml, which are otherwise curled
# `perch`, `astride`, `pedal`, `scoot`, `skate`, `aboard`, `drive`, `piggyback` and `tucked_in` are for one who is on
# something, `cradle` and `clasp` for one who holds a thing in both hands, and `all_fours` for an animal that is ridden.
# A face may have a pose of its name.
upright:
  stand: {arms: -4 19 24 9, legs: 0 3 0 1}
  sad: {nod: -14, tilt: 7, lean: 7, arms: 12 6 32 -22}
  surprised: {lean: -3, arms: 4 24 36 58, hands: open}
  afraid: {lean: -9, arms: 48 22 158 -14, legs: 16 -3 -14 12}
  asleep: {nod: -8, tilt: 16}
  walk:
    turn: 62
    glance: 24
    lean: 4
    near_arm: -38 12 -18 8
    far_arm: 36 8 66 4
    near_leg: 32 0 24 0 1.08
    far_leg: -20 0 -40 0 1.08
  run:
    turn: 74
    glance: 26
    lean: 20
    tilt: 6
    rise: .1
    near_arm: -78 14 -8 6
    far_arm: 58 8 112 4
    near_leg: 74 0 14 0 1.15
    far_leg: -38 0 -100 0 1.15
  sit: {seated: yes, turn: 48, glance: 20, lean: -4, arms: 16 16 52 -4, legs: 88 12 84 10 1.1}
  perch: {seated: yes, turn: 34, glance: 16, arms: 14 14 58 -10, legs: 84 8 6 2 1.12}
  astride: {seated: yes, turn: 78, glance: 38, lean: 6, arms: 42 8 74 -8, legs: 48 50 -4 16 1.15}
  aboard: {seated: yes, turn: 78, glance: 30, arms: 16 12 62 -8, legs: 88 4 86 2}
  drive: {seated: yes, turn: 84, glance: 34, arms: 62 10 92 0, legs: 88 4 80 2}
  pedal: {seated: yes, turn: 86, glance: 42, lean: 20, arms: 46 10 60 2, near_leg: 68 12 -8 0 1.1, far_leg: 30 12 4 0 1.1}
  scoot: {turn: 84, glance: 40, lean: 14, arms: 58 10 78 2, near_leg: -42 2 -66 0 1.1, far_leg: 8 2 -2 0}
  skate: {turn: 20, glance: 40, lean: 8, arms: 0 70 0 84, legs: 14 20 -10 12}
  lie:
    turn: 52
    tip: -84
    tilt: -66
    glance: 14
    nod: 0
    lean: 0
    near_arm: 14 14 30 4
    far_arm: 14 8 50 -42
    near_leg: 4 2 2 2
    far_leg: 30 2 -22 2
  tucked_in: {turn: 50, tip: -76, tilt: -48, glance: 8, near_arm: 40 20 112 -10, far_arm: 24 6 84 -56, legs: 14 0 14 0}
  jump:
    turn: 36
    glance: 14
    nod: 10
    rise: .3
    arms: 0 104 0 134
    hands: open
    near_leg: 14 10 -38 10 1.1
    far_leg: 44 8 -12 8 1.1
  wave:
    tilt: -9
    far_arm: 10 84 0 156
    far_hand: open
  point:
    turn: 32
    glance: 40
    near_arm: -8 46 14 -34
    far_hand: pointing
    aims: "48"
  reach:
    turn: 46
    glance: 28
    lean: 8
    hands: open
    aims: 52 20
    near_leg: -12 3 -14 2
    far_leg: 16 3 6 2
  all_fours: {turn: 68, glance: 34, tilt: 26, lean: 88, arms: 24 8 10 4 .85, near_leg: 14 6 -10 2, far_leg: -14 6 -24 2}
  piggyback: {seated: yes, turn: 6, tilt: 8, arms: 20 100 20 135, legs: 74 48 6 4 1.25}
  kneel: {legs: 8 4 -88 2}
  clasp: {turn: 8, arms: 48 26 86 -58}
  cradle: {turn: 14, arms: 34 22 84 -16}
  hug: {turn: 52, glance: 20, lean: 7, tilt: 9, near_arm: 74 16 92 -34, far_arm: 80 30 92 -20}
bird:
  stand: {arms: 0 16 0 16}
  sad: {arms: 8 6 8 6}
  surprised: {arms: 0 65 0 65}
  afraid: {arms: 60 20 60 20, legs: 0 0 0 0}
  walk: {turn: 55, glance: 36, near_arm: -35 30 -35 30, far_arm: 20 35 20 35}
  run: {turn: 60, near_arm: -80 35 -80 35, far_arm: -60 50 -60 50}
  sit: &splayed {turn: 24, glance: 8, lean: -14, arms: 10 22 10 22, legs: 86 22 84 18 2.1}
  perch: *splayed
  aboard: *splayed
  wave: {far_arm: 0 132 0 132 1.2}
  cradle: &wrapped {turn: 10, arms: 58 -14 70 -20 1.1}
  clasp: *wrapped
  reach: {turn: 30, near_arm: 0 50 0 50, aims: "50"}
fowl:
  stand: {turn: 75, glance: 35, arms: -78 10 -78 10}
  sad: {arms: -40 14 -40 14}
  surprised: {arms: -125 35 -125 35}
  afraid: {arms: -110 30 -110 30}
  walk: {turn: 80, glance: 45, near_arm: -78 10 -78 10, far_arm: -78 10 -78 10}
  run: {turn: 80, near_arm: -125 25 -125 25, far_arm: -145 25 -145 25}
  sit: {turn: 75, glance: 35, lean: 0, arms: -78 10 -78 10, legs: 88 12 88 10}
  perch: &nested {turn: 75, glance: 35, lean: 0, arms: -78 10 -78 10, legs: 88 12 88 10}
  aboard: *nested
  lie: &roost {turn: 75, tip: 0, tilt: 24, glance: 25, lean: 12, near_arm: -70 14 -70 14, far_arm: -70 14 -70 14, near_leg: 95 0 95 0, far_leg: 95 0 95 0}
  tucked_in: *roost
  jump: {turn: 60, glance: 35, arms: -150 40 -150 40 1.3}
  wave: {turn: 30, glance: 15}
four_legged:
  stand: {turn: 90, glance: 18}
  sad: {nod: -16, tilt: 8}
  afraid: {arms: 24 0 24 0, legs: 40 0 -16 0, lean: -6}
  walk: {glance: 40, near_arm: 38 0 6 0 1.05, far_arm: -20 0 -26 0 1.06, near_leg: -22 0 -32 0 1.08, far_leg: 24 0 14 0 1.04}
  run:
    glance: 46
    lean: -6
    rise: .16
    near_arm: 78 0 62 0 1.15
    far_arm: 58 0 22 0 1.15
    near_leg: -58 0 -80 0 1.15
    far_leg: -38 0 -62 0 1.15
  sit: &haunches {turn: 66, lean: -42, planted: yes, arms: 4 0 4 0, legs: 76 22 90 10}
  perch: *haunches
  aboard: *haunches
  astride: *haunches
  pedal: *haunches
  scoot: {}
  skate: {}
  drive: *haunches
  piggyback: *haunches
  lie: {turn: 80, tilt: 14, nod: -6, arms: 62 8 90 0, legs: 55 38 90 10}
  jump: {glance: 40, lean: -26, rise: .42, arms: 100 0 20 0, legs: -42 0 -62 0 1.15}
  wave: {turn: 50, lean: -42, planted: yes, tilt: -10, near_arm: 4 0 4 0, far_arm: 105 40 160 25 1.3, legs: 76 22 90 10}
  point: {glance: 50, near_arm: 88 0 88 0 1.3}
  reach: {lean: -52, glance: 45, aims: 40 15, legs: 14 0 -10 0}
  hug: {turn: 70, lean: -48, tilt: 10, near_arm: 80 14 92 -20 1.15, far_arm: 84 14 92 -20 1.15, legs: 76 22 90 10}
limbless:
  stand: {}
  sad: {nod: -12, tilt: 8}
  asleep: {tilt: 14}
  sit: {}
  lie: {tilt: 20}
  jump: {rise: .6, tip: -16}
crawler:
  stand: {turn: 90, glance: 18}
  walk: {glance: 42}
swimmer:
  stand: {turn: 90, glance: 25}
snowman:
  stand: {arms: 0 105 0 120}
  sad: {nod: -12, arms: 0 50 0 35}
  wave: {tilt: -9, near_arm: 0 55 0 40, far_arm: 0 120 0 165}
  point: {turn: 25, glance: 40, near_arm: 0 55 0 40, aims: "48"}
  cradle: &twigs {arms: 50 10 84 -30}
  clasp: *twigs
  reach: {turn: 50, glance: 40, aims: 52 24}
  hug: {turn: 50, glance: 20, arms: 80 14 92 -30}
