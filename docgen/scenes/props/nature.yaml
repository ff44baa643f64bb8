tree:
  en: tree oak maple branch
  de: baum bäume eiche buche ast
  role: scenery
  color: leaf
  seat: 1.05 .55 1.3
  body: |
    use trunk
    use crown_of_leaves 0 -.15 2.65 1
  perch: |
    rod 0 0 .95 .7 .37 1.2 .18 bark
    rod .66 .35 1.19 1.32 .68 1.26 .14 bark
    rod 1.28 .66 1.25 1.55 .55 1.6 .09 bark
    ball 1.62 .45 1.72 .52 .45 .42 main
    ball 1.84 .5 1.58 .34 .3 .28 pale
apple_tree:
  en: apple_tree fruit_tree orchard
  de: apfelbaum apfelbäume obstbaum
  role: scenery
  color: leaf
  body: |
    use trunk
    use crown_of_leaves 0 0 2.2 1
    ball -.7 .68 2.1 .22 .22 .22 red row=2,1.45,-.02,.05 shine
    ball -.25 .7 2.75 .22 .22 .22 red row=2,.35,.28,-.72 shine
    ball .42 .62 2.72 .22 .22 .22 red shine
pine:
  en: pine fir spruce pine_tree fir_tree christmas_tree
  de: tanne tannenbaum fichte kiefer weihnachtsbaum
  role: scenery
  color: pine
  body: |
    rod 0 0 0 0 0 .7 .34 bark
    cone 0 0 1.25 1.9 1.9 1.5 main
    cone 0 0 2 1.5 1.5 1.3 main
    cone 0 0 2.75 1.05 1.05 1.2 main
palm:
  en: palm palm_tree
  de: palme
  role: scenery
  home: beach
  color: 4BA84E
  body: |
    ball -.42 0 .28 .34 .34 .56 wood row=8,.06,0,.34
    blob 0 0 2.8 1.35 0 2.4 .14 .48 main ring=7
    blob 0 0 2.7 .95 .3 3.25 .13 .42 pale ring=5
    ball .16 .1 2.55 .24 .24 .24 bark ring=3
bush:
  en: bush shrub hedge
  de: busch büsche strauch hecke
  color: 4F9E4C
  body: |
    ball 0 0 .4 .95 .85 .8 main
    ball .45 .08 .27 .66 .6 .54 pale
    ball -.45 .05 .29 .7 .62 .58 main
flower:
  en: flower daisy tulip rose blossom
  de: blume blüte tulpe rose gänseblümchen
  color: F07CA0
  body: |
    rod 0 0 0 0 0 .62 .04 leaf
    blob 0 0 .1 .26 0 .36 .12 .04 leaf pair
    use blossom 0 .03 .66 .85 turn=15,0,0
sunflower:
  en: sunflower
  de: sonnenblume
  color: yellow
  body: |
    rod 0 0 0 0 0 1.4 .07 leaf
    blob 0 0 .45 .48 0 .8 .24 .05 leaf pair
    ball 0 .05 1.78 .15 .05 .3 main wheel=14,1.45
    ball 0 .07 1.45 .44 .14 .44 bark
mushroom:
  en: mushroom toadstool
  de: pilz fliegenpilz
  color: red
  seat: 0 0 .8
  body: |
    ball 0 0 .26 .32 .32 .52 cream
    dome 0 0 .42 .85 .85 .76 main
    ball .29 0 .69 .14 .14 .05 white ring=6 turn=0,40,0
    ball 0 .08 .78 .13 .13 .05 white
cactus:
  en: cactus cacti
  de: kaktus kakteen
  role: scenery
  home: desert
  color: 5AA55E
  body: |
    rod 0 0 0 0 0 1.7 .46 main
    ball 0 0 1.7 .46 .46 .46 main
    rod 0 0 .85 .52 0 .85 .26 main pair
    ball .52 0 .85 .28 .28 .28 main pair rows=2,0,0,.5
    rod .52 0 .85 .52 0 1.35 .28 main pair
    ball .06 .08 1.92 .18 .18 .14 F07CA0
plant:
  en: plant houseplant potted_plant seedling sprout
  de: pflanze zimmerpflanze topfpflanze setzling
  color: leaf
  body: |
    can 0 0 .22 .5 .5 .44 C8704A
    can 0 0 .44 .58 .58 .1 C8704A
    blob 0 0 .4 .42 0 1.05 .12 .26 main ring=6
    blob 0 0 .4 .14 .1 1.35 .22 .12 pale ring=3
seaweed:
  en: seaweed coral kelp
  de: seegras koralle alge
  home: underwater
  color: 3FA57C
  body: |
    blob 0 0 0 .08 0 1.5 .2 .1 main
    blob .1 0 0 .42 .05 1.05 .18 .1 pale pair
grass:
  en: tuft
  de: grasbüschel
  color: 68B04C
  body: |
    blob 0 0 0 0 0 .26 .05 main
    blob .02 0 0 .11 0 .19 .045 main pair
rock:
  en: rock stone boulder pebble
  de: stein fels felsen
  color: stone
  seat: 0 0 .6
  body: |
    dome 0 0 0 1.15 .9 1.15 main
    dome .52 .22 0 .55 .5 .56 pale
log:
  en: log stump tree_stump
  de: baumstamm baumstumpf
  color: bark
  seat: 0 0 .5
  body: |
    can 0 0 .25 .5 .5 1.6 main turn=0,90,0
    can 0 0 .25 .4 .4 1.63 E2BC84 turn=0,90,0
    rod .5 0 .3 .66 .1 .66 .13 main
mountain:
  en: mountain peak volcano alps
  de: berg gebirge gipfel vulkan alpen
  role: scenery
  color: 8590A8
  body: |
    cone 0 0 2 5 3.6 4 main
    cone 0 0 3.42 1.53 1.12 1.2 white
    cone 1.9 .3 1.3 3.4 2.6 2.6 pale
    cone 1.9 .3 2.25 .97 .76 .73 white
    cone -1.8 .4 1 3 2.2 2 dark
hill:
  en: hill hilltop
  de: hügel
  role: scenery
  color: 7DBE5C
  seat: 0 0 1.25
  body: dome 0 0 0 4.6 3.2 2.5 main
burrow:
  en: burrow den cave
  de: bau höhle kaninchenbau
  role: scenery
  color: 6FAE55
  body: |
    dome 0 0 0 3.2 2.2 3.5 main
    dome 0 .8 0 1.55 .72 2.6 wood
    dome 0 .95 0 1.22 .52 2.2 2E2020
    use blossom .9 .72 .85 .5 white
    use blossom -.7 .6 1.25 .45 F07CA0
pond:
  en: pond lake puddle pool
  de: teich see pfütze weiher tümpel
  role: flat
  color: water
  seat: 0 0 .05
  body: |
    can 0 0 .01 3.5 2.5 .02 D9C78F
    can 0 0 .025 3.2 2.25 .04 main shine
    can .85 .45 .05 .45 .38 .02 leaf
    ball .85 .45 .1 .16 .16 .12 F7B6CE
    rod -1.35 -.55 0 -1.42 -.55 .85 .03 leaf row=3,.14,-.1,0
    blob -1.41 -.55 .7 -1.43 -.55 1 .09 bark row=3,.14,-.1,0
river:
  en: river stream brook creek
  de: fluss bach
  role: flat
  color: water
  seat: 0 0 .05
  body: |
    can -9 -.9 .01 5 2.1 .02 D9C78F row=9,2.25,.22,0
    can -9 -.9 .025 4.7 1.8 .04 main row=9,2.25,.22,0 shine
campfire:
  en: campfire fire bonfire
  de: lagerfeuer feuer
  color: FF8A2A
  body: |
    rod .42 0 .07 -.1 0 .2 .14 bark ring=5
    ball .52 0 .07 .22 .22 .15 stone ring=10
    blob 0 0 .1 0 0 .95 .4 main glow
    blob .08 .05 .1 .24 .05 .62 .22 FF6A2A pair glow
    blob 0 .14 .12 0 .14 .6 .22 FFE070 glow
moon:
  en: moon
  de: mond vollmond
  role: sky
  color: FFF1BE
  body: |
    ball 0 0 .5 1 1 1 main glow
    ball -.16 .45 .62 .2 .06 .2 EDD89C glow
    ball .17 .44 .36 .14 .06 .14 EDD89C glow
    ball .17 .43 .7 .09 .05 .09 EDD89C glow
sun:
  en: sun sunshine
  de: sonne sonnenschein
  role: sky
  color: FFD84E
  body: |
    ball 0 0 .6 .78 .78 .78 main glow
    blob 0 0 1.04 0 0 1.24 .08 main wheel=12,.6 glow
star:
  en: star
  de: stern
  role: sky
  color: FFE27A
  body: spike 0 0 .2 0 0 .42 .2 .08 main wheel=5,.2 glow
planet:
  en: planet saturn earth
  de: planet saturn erde
  role: sky
  home: space
  color: E8A468
  body: |
    ball 0 0 .5 .9 .9 .9 main
    can 0 0 .5 1.6 1.6 .02 light turn=-18,-18,0
cloud:
  en: cloud
  de: wolke
  role: sky
  color: FFFFFF
  body: |
    ball 0 0 .3 .66 .5 .56 main
    ball .38 0 .2 .56 .42 .38 main
    ball -.36 0 .19 .6 .42 .36 main
    ball 0 .05 .14 1.1 .45 .28 main
rainbow:
  en: rainbow
  de: regenbogen
  role: scenery
  color: EE5A52
  body: |
    rod -.2 0 3.25 .2 0 3.25 .27 main arch=30,.25 flush
    rod -.2 0 3.01 .2 0 3.01 .27 F59B3C arch=30,.25 flush
    rod -.2 0 2.77 .2 0 2.77 .27 F9DA52 arch=30,.25 flush
    rod -.2 0 2.53 .2 0 2.53 .27 6CC56A arch=30,.25 flush
    rod -.2 0 2.29 .2 0 2.29 .27 58A2E8 arch=30,.25 flush
    rod -.2 0 2.05 .2 0 2.05 .27 9B7BD8 arch=30,.25 flush
    ball 2.4 .1 .4 1.9 .9 .8 white pair
    ball 2.6 .15 .65 1 .8 .7 white pair
