colors:
  ink: 241C22
  white: FBF8F2
  cream: F7E8CB
  blush: F2A0A0
  skin: F0C09A
  hair: 5A3A26
  wood: B98250
  bark: 7C5236
  leaf: 5FAE52
  pine: 2F7F55
  red: DC4639
  orange: F08A2E
  yellow: F9CE42
  gold: EDB535
  blue: 3F7FD0
  navy: 2F4270
  glass: A9DDF3
  water: 4FB0DE
  steel: AEB6C2
  slate: 4B5261
  stone: A7A39E
  lamp: FFD676

parts:
  belly: |
    ball 0 .13 .62 .44 .34 .5 light
  face: |
    ball 0 0 0 .82 .72 .7 main
    ball .28 .226 -.09 .13 .05 .085 blush pair turn=0,0,-38
  human: |
    ball 0 0 0 .82 .72 .72 main
    ball 0 .355 -.055 .085 .075 .07 main
    ball .4 0 -.03 .1 .1 .15 main pair
  muzzle: |
    ball 0 .29 -.12 .34 .24 .25 light
    ball 0 .4 -.05 .11 .07 .075 ink shine
  kite: |
    roof 0 0 .9 .8 .04 .4 main
    roof 0 0 .35 .8 .04 .7 yellow turn=180,0,0
    ball -.1 0 -.14 .16 .04 .07 blue row=3,-.11,0,-.15
  lens: |
    rod -.34 0 1 .34 0 1 .2 main wheel=10,0
  zed: |
    rod -.4 0 .5 .4 0 .5 .2 main glow rows=2,0,0,-1
    rod .36 0 .5 -.36 0 -.5 .2 main glow
  eye: |
    ball 0 0 0 .1 .07 .12 ink shine
    ball -.016 .032 .026 .032 .02 .032 white
  wide_eye: |
    ball 0 0 0 .2 .14 .2 white
    use eye 0 .055 0 1
  smile: |
    blob 0 0 -.012 .06 -.006 .016 .022 ink pair
    blob -.035 .002 -.008 .035 .002 -.008 .022 ink
  whiskers: |
    rod .2 .33 -.08 .54 .3 -.02 .012 slate pair
    rod .2 .33 -.11 .53 .3 -.15 .012 slate pair
  pointed_ears: |
    spike .22 0 .2 .36 0 .6 .34 .2 main pair
    spike .235 .06 .24 .345 .025 .53 .2 .13 blush pair
  round_ears: |
    ball .29 0 .29 .27 .15 .27 main pair
    ball .29 .05 .29 .15 .08 .15 light pair
  beak: |
    spike 0 .3 -.06 0 .56 -.1 .2 .13 orange
  tyre: |
    can 0 0 0 1 1 .36 33343C turn=90,0,0
    can 0 0 0 .5 .5 .42 steel turn=90,0,0
  window: |
    box 0 0 0 1.16 .08 1.16 white
    box 0 .03 0 1 .08 1 lamp glow
    box 0 .06 0 .08 .08 1 white
    box 0 .06 0 1 .08 .08 white
  door: |
    box 0 0 .4 .6 .1 .8 main
    can 0 0 .8 .6 .6 .1 main turn=90,0,0
    ball .18 .07 .5 .08 .08 .08 gold shine
  crown_of_leaves: |
    ball 0 0 .25 1.7 1.6 1.55 main
    ball .68 .1 -.15 1.2 1.15 1.05 main
    ball -.66 .14 -.1 1.25 1.15 1.1 pale
    ball .05 .55 -.22 1.05 .9 .9 main
  trunk: |
    rod 0 0 0 0 0 2.35 .38 bark
    cone 0 0 .4 .66 .66 .8 bark
    rod 0 0 1.4 .6 .05 2.35 .15 bark
  blossom: |
    ball 0 0 .17 .16 .06 .22 main wheel=6,0
    ball 0 .03 0 .17 .1 .17 yellow
  canopy: |
    dome 0 0 0 2 2 1.16 main
    dome 0 0 0 .025 2.014 1.174 dark turn=0,0,18 ring=5
    ball .31 .955 0 .05 .05 .07 cream ring=10
    rod 0 0 .5 0 0 .72 .04 bark
  crook: |
    rod 0 0 .3 0 0 .08 .06 bark
    rod 0 0 .09 .05 0 .01 .06 bark
    rod .04 0 .015 .13 0 .015 .06 bark
    rod .12 0 .01 .17 0 .11 .06 bark
  hoop: |
    rod -.21 0 1 .21 0 1 .17 main wheel=16,0
  tower: |
    can 0 0 1.2 .9 .9 2.4 main
    can 0 0 2.4 1.05 1.05 .2 pale
    cone 0 0 3 1.2 1.2 1.05 red
    box 0 .43 1.8 .18 .08 .34 lamp glow
    rod 0 0 3.4 0 0 3.95 .035 slate
    spike 0 0 3.82 .45 0 3.82 .24 .03 yellow
  table: |
    box 0 0 .86 2.2 1.1 .12 main
    box .95 .42 .4 .12 .12 .8 dark pair
    box .95 -.42 .4 .12 .12 .8 dark pair
  handle: |
    rod -.13 0 .5 .13 0 .5 .24 main wheel=16,0
