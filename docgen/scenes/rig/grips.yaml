# How things are held. What is not listed is held in the `fist` if it is slim, and else in `front` or, by one hand, on
# the `palm`. In a mouth, these become `teeth` and `bite`. What is hugged or alive is in a `clasp`.
#   arm    The direction of the upper arm and of the forearm, as the viewer sees the arm on the right.
#          With none, both hands hold it before the chest.
#   at     The point that is in the hand, in shares of the thing's width, depth and height.
#   size   Its largest extent, in statures of the one who holds it.
#   tilt   Clockwise, in degrees.
#   gaze   How far up its holder looks, to look at it.
#   roof   The height in its `body` that must stay above its holder's head.
#   across What changes when it is held over somebody on the other side. It then leans until it is over both.
#   in_mouth What changes when it is carried in a mouth.
#   body   How it looks in the hand, if not as it stands.
ways:
  hang: &hang {arm: 1 .35 -.5 1 .35 .3, at: .5 .5 .97, size: .44, gaze: -15}
  fist: &fist {arm: 1 .4 -.8 1 .5 .45, at: .5 .5 .18, size: .5, tilt: 12, gaze: 0}
  palm: {arm: 1 .4 -.8 1 .5 .3, at: .35 .5 0, size: .3, gaze: -8}
  front: {at: .5 .3 .45, size: .36, gaze: -24}
  clasp: {at: .5 .85 .42, size: .56, tilt: 12, gaze: -20}
  teeth: {at: .5 .5 .3, size: .6, tilt: 80, gaze: 0}
  bite: {at: .5 .2 .75}
things:
  lantern: *hang
  basket: *hang
  suitcase: {arm: .6 .3 -1 1 .3 -.6, at: .5 .5 .97, size: .42, gaze: -25}
  umbrella:
    arm: .7 .3 -.8 1 .3 .8
    at: .5 .5 .11
    size: 1.05
    tilt: -13
    gaze: 35
    roof: 1.4
    across:
      arm: 1 -.2 -.1 .5 -.3 1
      at: .5 .5 .08
      size: 1.3
      tilt: -27
      body: |
        use crook
        rod 0 0 .2 0 0 1.5 .03 bark
        use canopy 0 0 1.46 1 turn=0,27,0
    body: |
      use crook
      rod 0 0 .2 0 0 1.5 .04 bark
      use canopy 0 0 1.4 1
  closed_umbrella:
    arm: 1 .35 -.8 1 .4 .1
    at: .45 .5 .85
    size: 1.05
    tilt: 206
    gaze: 10
    in_mouth: {at: .45 .5 .75, tilt: 266}
  balloon: {arm: 1 .3 -.1 .8 .3 .8, at: .6 .5 0, size: .98, tilt: 9, gaze: 35}
  kite:
    arm: 1 .3 .2 1 .3 .8
    at: 0 .5 0
    size: 1.35
    gaze: 35
    body: |
      rod 0 0 0 1.1 0 1.3 .02 slate
      use kite 1.1 0 1.3 1 turn=0,30,0
  book:
    at: .5 .5 .4
    size: .46
    gaze: -22
    body: |
      box .19 -.06 .26 .42 .03 .52 main pair turn=0,0,-20
      box .18 -.095 .285 .38 .05 .51 white pair turn=0,0,-20
      box .2 -.04 .36 .22 .01 .09 cream pair turn=0,0,-20
  apple: {arm: 1 .4 -.8 1 .5 .45, at: .4 .5 .05, size: .22, gaze: -5}
  cup: {arm: 1 .4 -.8 1 .5 .3, at: .35 .5 0, size: .26, gaze: -8}
  phone: {arm: 1 .4 -.8 .8 .5 .8, at: .5 .5 .1, size: .26, gaze: 0}
  carrot: {arm: 1 .4 -.8 1 .5 .45, at: .3 .5 .3, size: .5, tilt: -50, gaze: 0}
  teapot: {arm: 1 .4 -.8 1 .5 .3, at: .05 .5 .5, size: .42, tilt: 12, gaze: -12}
  trophy: {arm: 1 .3 .1 .6 .3 1, at: .5 .5 .15, size: .45, gaze: 25}
  flower: *fist
  sunflower: *fist
  cake: {at: .5 .2 .05, size: .4, gaze: -18}
