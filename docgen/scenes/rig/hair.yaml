# Hair styles, in the frame of the head. With a hat on, `under_hat` replaces the `top`.
# A prop whose own hair is short, such as the boy, gets a style's `cropped` form.
short:
  sides: &cap |
    ball 0 -.09 .07 .87 .7 .68 main
    ball .33 .1 .16 .2 .3 .26 main pair
  top: &fringe |
    ball -.1 .12 .29 .56 .36 .22 main turn=0,-12,0
    ball .21 .1 .26 .34 .3 .2 main turn=0,30,0
long:
  sides: |
    ball 0 -.09 .07 .89 .72 .7 main
    ball 0 -.2 -.22 .92 .46 1.1 main
    blob .35 .02 .25 .44 .02 -.72 .24 .34 main pair
  top: *fringe
curly:
  sides: |
    ball 0 -.12 .06 .9 .72 .74 main
    ball .43 -.02 .1 .27 .27 .27 main pair
    ball .47 -.1 -.1 .26 .26 .26 main pair
    ball .36 -.16 -.26 .24 .24 .24 main pair
    ball .28 -.38 .12 .3 .3 .3 main pair
    ball .2 -.38 -.14 .3 .3 .3 main pair
  top: |
    ball .38 -.1 .3 .29 .29 .29 main pair
    ball .16 -.1 .44 .3 .3 .3 main pair
    ball .27 .13 .27 .24 .24 .24 main pair
    ball .095 .18 .34 .23 .23 .23 main pair
    ball 0 -.33 .33 .32 .32 .32 main
  cropped:
    sides: |
      ball 0 -.09 .09 .85 .68 .66 main
      ball .36 .04 .15 .15 .17 .17 main pair
      ball .36 -.12 .14 .17 .17 .17 main pair
      ball .27 -.29 .12 .19 .19 .19 main pair
      ball .1 -.38 .12 .19 .19 .19 main pair
    top: |
      ball .3 .12 .23 .16 .16 .16 main pair
      ball .195 .2 .27 .16 .16 .16 main pair
      ball .068 .235 .295 .16 .16 .16 main pair
      ball .3 -.04 .29 .19 .19 .19 main ring=11
      ball .17 .02 .38 .19 .19 .19 main ring=7
      ball 0 -.02 .42 .2 .2 .2 main
braids:
  sides: |
    ball 0 -.09 .07 .87 .7 .68 main
    ball .41 0 -.12 .2 .2 .22 main row=4,.035,.03,-.145 pair
    ball .53 .1 -.66 .13 .13 .07 red pair
    spike .56 .11 -.84 .53 .1 -.62 .16 main pair
  top: &parting ball .17 .11 .27 .44 .34 .22 main turn=0,24,0 pair
plait:
  sides: |
    ball 0 -.09 .07 .87 .7 .68 main
    ball -.38 .02 -.16 .22 .22 .24 main row=5,.02,.065,-.15
    ball -.29 .3 -.87 .14 .14 .08 red
  top: *parting
bunches:
  sides: |
    ball 0 -.09 .07 .87 .7 .68 main
    ball .54 -.06 .3 .44 .42 .44 main pair
    ball .37 .06 .24 .14 .2 .18 yellow pair
  top: *parting
bob:
  sides: |
    ball 0 -.12 -.02 .98 .72 .88 main
    blob .36 .06 .26 .42 .08 -.42 .26 .36 main pair
  top: ball 0 .1 .27 .72 .44 .26 main
locs:
  sides: |
    ball 0 -.09 .07 .87 .7 .68 main
    blob .36 .1 .3 .52 .12 -.56 .13 main rows=4,-.02,-.14,0 pair
    blob .08 -.4 .25 .1 -.52 -.56 .13 main row=2,.14,0,0 pair
  top: blob .04 .24 .36 .4 .16 .2 .13 main rows=4,0,-.15,.025 pair
ponytail:
  sides: |
    ball 0 -.09 .07 .87 .7 .68 main
    ball -.3 -.33 .28 .17 .17 .17 red
    ball -.43 -.42 .3 .3 .28 .28 main
    blob -.48 -.44 .4 -.64 -.5 -.44 .3 main
  top: *fringe
bun:
  sides: *cap
  top: |
    ball .17 .11 .27 .44 .34 .22 main turn=0,24,0 pair
    ball 0 -.1 .53 .38 .38 .34 main
  under_hat: ball -.36 -.34 -.1 .36 .36 .36 main
bald: {}
