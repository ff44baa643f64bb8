# Each feature lies on the head's surface, with Y leaving it and X towards the ear. `main` is the colour of a line: ink,
# or cream on black fur. On a dark surface a feature may have another form, `_on_dark`, and a `_light` behind it, in
# which `main` is the surface's colour.
happy:
  eye: &eye |
    ball 0 -.006 0 .105 .06 .13 ink shine
    ball -.012 .02 .03 .036 .018 .036 white
  eye_on_dark: &white_eye |
    ball 0 -.006 0 .138 .04 .146 white
    ball -.004 .001 .003 .104 .04 .126 ink shine
    ball -.016 .018 .03 .034 .014 .034 white
  mouth: |
    dome 0 -.002 .03 .18 .045 .17 561820 turn=180,0,0 flush
    blob .05 .004 .016 .115 -.01 .055 .022 561820 pair
  mouth_on_dark: |
    dome 0 -.004 .03 .19 .04 .18 3C1016 turn=180,0,0 flush
    dome 0 .002 .029 .14 .036 .056 white turn=180,0,0 flush
    ball 0 .004 -.034 .085 .02 .04 E0747C
    blob .06 .002 .022 .115 -.01 .052 .018 main pair
sad:
  eye: *eye
  eye_on_dark: *white_eye
  brow: blob -.075 .006 .03 .09 0 -.045 .036 main
  cheek: |
    ball -.03 .02 -.02 .07 .05 .08 6CC4F5 shine
    cone -.03 .02 .03 .056 .04 .08 6CC4F5 shine
  mouth: |
    blob .01 .004 .026 .1 -.008 -.045 .034 main pair
    blob -.06 .006 .016 .06 .006 .016 .034 main
surprised:
  eye: |
    ball 0 -.006 0 .118 .06 .148 ink shine
    ball -.013 .02 .034 .04 .018 .04 white
  eye_on_dark: |
    ball 0 -.006 0 .15 .04 .162 white
    ball -.004 .001 .003 .116 .04 .141 ink shine
    ball -.018 .018 .034 .038 .014 .038 white
  brow: |
    blob -.06 .002 .016 .03 .002 .02 .02 main
    blob -.02 .002 .024 .068 0 -.008 .02 main
  mouth: ball 0 -.004 -.005 .075 .04 .088 561820
  mouth_on_dark: |
    ball 0 -.004 -.005 .082 .04 .094 3C1016
    ball 0 .008 -.026 .05 .02 .032 E0747C
afraid:
  eye: |
    ball 0 -.008 0 .175 .06 .185 white
    ball -.01 .016 0 .07 .03 .075 ink
  brow: blob -.085 .012 .055 .1 .004 -.025 .038 main
  mouth: |
    dome 0 -.01 -.05 .25 .07 .19 3A1016
    box 0 .016 -.016 .17 .026 .04 white
asleep:
  eye: |
    blob .005 .006 -.03 .085 0 .018 .034 main pair
    blob -.045 .008 -.022 .045 .008 -.022 .034 main
  eye_light: ball 0 -.008 .014 .16 .04 .11 pale
  mouth: ball 0 0 0 .06 .04 .05 8A3440
  # This floats above the head, in the viewer's axes.
  symbol: |
    use zed .52 .3 .62 .2 FFF3C4
    use zed .82 .3 .88 .29 FFF3C4
