# Body plans. The solids of `chest` and `hips` are in a frame one unit across the trunk, with Z along the spine and Y
# through the belly. The others are one unit as wide as the limb, and a bone hangs from 0 to -1.
# `fingers` go on the hand, whose thumb is towards X and which lies flat to the viewer.
person:
  poses: upright
  traits: handed human
  face: .15 .015 1 -.16 1
  head: use human
  bones:
    chest: |
      can 0 0 -.02 1 1 .44 main flush
      dome 0 0 .2 1 1 .62 main flush
    hips: dome 0 0 -.23 .99 .99 .56 main turn=180,0,0 flush
    shoulder: &joint ball 0 0 0 1 1 1 main
    upper_arm: &bone can 0 0 -.5 1 1 1 main flush
    elbow: *joint
    forearm: &tapered dome 0 0 0 1 1 2.66 main turn=180,0,0 flush
    hand: &hand ball 0 0 -.34 1.14 .86 1.2 main
    hip: *joint
    thigh: *bone
    knee: *joint
    shin: *bone
    foot: &foot ball 0 .35 -.08 1.25 1.95 .9 main
  fingers: &fingers
    curled: |
      blob .26 .14 -.1 .7 .24 -.72 .42 main
      blob .29 .04 -.36 .27 .14 -1.08 .42 main row=3,-.29,0,.02
    clasping: |
      blob .3 .2 -.1 .4 .42 -.8 .42 main
      blob .29 .3 -.76 .29 -.3 -.76 .44 main row=3,-.29,0,0
    open: |
      blob .15 .05 -.18 .98 .1 -.66 .42 main
      blob 0 0 -.4 0 .05 -1.42 .42 main
      blob .2 0 -.36 .5 .05 -1.3 .42 main pair
    pointing: |
      blob .42 .22 -.08 .08 .5 -.8 .42 main
      blob .36 0 -.2 .46 .05 -1.52 .42 main
      blob .02 .02 -.4 .02 .24 -1.04 .46 main row=2,-.32,0,.06
upright:
  poses: upright
  traits: handed
  bones:
    chest: &chest dome 0 0 -.08 1 1 1.16 main flush
    hips: &hips dome 0 0 -.08 1 1 .84 main turn=180,0,0 flush
    shoulder: *joint
    upper_arm: *bone
    elbow: *joint
    forearm: *tapered
    hand: *hand
    hip: *joint
    thigh: *bone
    knee: *joint
    shin: *bone
    foot: *foot
  fingers: *fingers
snowman:
  poses: snowman
  traits: handed
  bones:
    chest: *chest
    hips: *hips
    upper_arm: *bone
    forearm: *bone
    hand: ball 0 0 -.2 2 2 2 main
four_legged:
  poses: four_legged
  traits: level side_on
  bones:
    chest: &front dome 0 0 0 1 1 1 main flush
    hips: &rear dome 0 0 0 1 1 1 main turn=180,0,0 flush
    shoulder: *joint
    upper_arm: *bone
    elbow: *joint
    forearm: *bone
    hand: &paw ball 0 .12 -.05 1.2 1.4 .85 main
    hip: *joint
    thigh: *bone
    knee: *joint
    shin: *bone
    foot: *paw
bird:
  poses: upright bird
  traits: handed
  tints: legs=orange foot=orange arms=dark
  face: &beaked .17 .06 1 -.1 0
  bones: &bird
    chest: *front
    hips: *rear
    upper_arm: ball 0 0 -.95 .55 1.25 2.3 main
    thigh: *bone
    shin: *bone
    foot: ball 0 1 0 2.6 4 1 main
fowl:
  poses: upright bird fowl
  traits: side_on
  tints: legs=orange foot=orange arms=dark
  face: *beaked
  bones: *bird
# These have no joints but the neck. The prop's `body` is all of them.
crawler:
  poses: limbless crawler
  traits: level side_on
  bones: {}
swimmer:
  poses: limbless swimmer
  traits: level side_on
  bones: {}
squat:
  poses: limbless
  bones: {}
