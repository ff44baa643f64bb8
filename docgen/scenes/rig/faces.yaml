# Each feature lies on the head's surface, with Y leaving it and X towards the ear. `main` is the colour of a line: ink,
# or cream where the surface is dark. A feature may have another form `_on_dark`.
happy:
  eye: &eye |
    ball 0 0 0 .105 .07 .13 ink shine
    ball -.012 .03 .03 .036 .022 .036 white
  eye_on_dark: &white_eye |
    ball 0 0 0 .16 .06 .18 white
    ball -.006 .018 0 .1 .055 .122 ink shine
    ball -.016 .042 .028 .032 .018 .032 white
  mouth: |
    dome 0 0 .03 .21 .06 .19 6E1F2A turn=180,0,0
    ball 0 .014 -.036 .1 .036 .05 F08A94
  mouth_on_dark: |
    dome 0 0 .034 .24 .06 .21 C2454F turn=180,0,0
    dome 0 .012 .036 .21 .06 .1 white turn=180,0,0
sad:
  eye: *eye
  eye_on_dark: *white_eye
  brow: &worried blob -.075 .006 .03 .09 0 -.045 .036 main
  cheek: |
    ball -.03 .025 -.02 .07 .05 .08 6CC4F5 shine
    cone -.03 .025 .03 .056 .04 .08 6CC4F5 shine
  mouth: |
    blob .015 .006 .022 .115 -.004 -.055 .036 main pair
    blob -.06 .008 .014 .06 .008 .014 .036 main
surprised:
  eye: &wide |
    ball 0 0 0 .19 .07 .215 white
    ball 0 .026 0 .085 .04 .095 ink shine
  brow: blob -.07 .004 .035 .075 0 .025 .034 main
  mouth: ball 0 0 -.01 .13 .07 .17 4A141C
  mouth_on_dark: |
    ball 0 0 -.01 .17 .05 .2 D9707A
    ball 0 .012 -.01 .12 .05 .15 ink
afraid:
  eye: |
    ball 0 0 0 .19 .07 .2 white
    ball -.01 .03 0 .055 .03 .06 ink
  brow: blob -.085 .012 .055 .1 .004 -.025 .038 main
  mouth: |
    dome 0 0 -.055 .28 .07 .2 4A141C
    box 0 .024 -.018 .19 .03 .042 white
asleep:
  eye: |
    blob .005 .006 -.03 .09 0 .022 .032 main pair
    blob -.045 .008 -.022 .045 .008 -.022 .032 main
  mouth: ball 0 0 0 .06 .04 .05 8A3440
  # This floats above the head, in the viewer's axes.
  symbol: |
    use zed .3 .2 .72 .2 FFF3C4
    use zed .6 .2 .98 .29 FFF3C4
