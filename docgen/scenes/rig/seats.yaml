# Things that are more than a surface to be on. Any other carries at its `seat`, or on top.
#   at      Where the rider's underside goes, if not at the prop's `seat`.
#   ridden  The pose of whoever is on it and does not lie or jump.
#   fits    The least and the greatest stature that it suits; for another, it is resized.
#   swivels It turns with the one who sits on it.
#   pillow  Where a sleeper's head lies.
#   blanket From a sleeper's hips, in statures, with Z from the mattress.
bicycle: {at: -.3 0 1, ridden: pedal, fits: 1.62 1.62}
boat: {at: -.15 0 .36, ridden: sit, fits: 1 1.8}
sailboat: {at: .75 .25 .42, ridden: sit, fits: .8 1.3}
car: {at: -.1 0 1, ridden: sit, fits: 1.2 1.6}
tractor: {at: .45 0 .96, ridden: astride, fits: 1.2 1.7}
train: {at: -1.5 0 1.05, ridden: sit, fits: 1 1.5}
airplane: {at: .3 0 .76, ridden: astride, fits: 1 1.4}
hot_air_balloon: {at: 0 0 .14, fits: .4 .5}
chair: {fits: 1.25 1.9, swivels: yes}
bed:
  at: -.1 .2 .58
  fits: 1.2 1.55
  pillow: -.62 .05 .66
  blanket: |
    dome .26 0 0 .9 .74 .86 main
    dome -.03 0 0 .3 .66 .84 main
    dome -.1 0 0 .18 .68 .86 white
