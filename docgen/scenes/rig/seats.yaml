# Things that are more than a surface to be on. Any other carries at its `seat`, or on top.
#   at      Where the rider's underside goes, if not at the prop's `seat`.
#   ridden  The pose of whoever is on it and does not lie or jump.
#   fits    The least and the greatest stature that it suits; for another, it is resized.
#   swivels It turns with the one who sits on it.
#   sat_on  One who waves or points on it does so seated.
#   body    How it looks with a rider, if not as it stands.
#   pillow  Where a sleeper's head lies.
#   blanket X runs from the sleeper's waist (0) to the foot (1), and Z from the mattress (0) to over the sleeper (1).
bicycle: {at: -.3 0 1, ridden: pedal, fits: 1.62 1.62}
scooter: {at: 0 0 .22, ridden: scoot, fits: 1.55 1.55}
skateboard: {ridden: skate, fits: 1.4 1.8}
boat: {at: -.15 0 .31, ridden: aboard, fits: 1.25 1.8}
sailboat: {at: .75 .25 .42, ridden: sit, fits: .8 1.3}
car:
  at: -.3 0 .55
  ridden: drive
  fits: 1.3 1.6
  body: |
    box 0 0 .52 2.1 1 .56 main shine
    box -.2 0 .79 1.2 .82 .04 slate
    box -.74 0 .92 .16 .8 .4 bark
    box .56 0 1 .05 .9 .48 glass turn=0,-22,0
    can .24 0 1 .4 .4 .05 ink turn=0,-62,0
    use tyre .64 .44 .26 .52 pair rows=2,0,-.88,0
    ball 1.04 .3 .58 .1 .18 .18 lamp rows=2,0,-.6,0 glow
tractor: {at: .45 0 .96, ridden: astride, fits: 1.2 1.7}
train: {at: -1.5 0 1.05, ridden: sit, fits: 1 1.5}
airplane: {at: .3 0 .76, ridden: astride, fits: 1 1.4}
hot_air_balloon: {at: 0 0 .14, fits: .4 .5}
chair: {fits: 1.25 1.9, swivels: yes, sat_on: yes}
armchair: {fits: 1.4 1.9, sat_on: yes}
steps: {sat_on: yes}
bench: {sat_on: yes}
sofa: {sat_on: yes}
log: {sat_on: yes}
swing: {fits: 1.3 1.7, sat_on: yes}
sledge: {ridden: sit, fits: 1.2 1.7}
slide: {ridden: sit, fits: 1.2 1.7}
bed:
  at: -.1 .2 .58
  fits: 1.2 1.38
  pillow: -.62 .05 .66
  blanket: |
    dome .5 0 0 1.05 1.9 2 main
    dome .27 0 0 .5 2 2.06 main
    dome .14 0 0 .22 2.04 2.1 white
