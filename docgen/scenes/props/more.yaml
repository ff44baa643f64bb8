# Everyday things of picture books.
swing:
  en: swing swing_set
  de: schaukel
  color: red
  seat: 0 0 .6
  body: |
    rod 1.15 .6 0 1 0 2.7 .13 wood pair
    rod 1.15 -.6 0 1 0 2.7 .13 wood pair
    rod -1.1 0 2.7 1.1 0 2.7 .15 wood
    rod .52 0 .55 .52 0 2.7 .04 cream pair
    box 0 0 .55 1.15 .45 .09 main
slide:
  en: slide
  de: rutsche
  color: red
  seat: 0 0 .85
  body: |
    box 0 0 .78 2.6 .8 .08 main turn=0,33,0
    box 0 .4 .84 2.6 .06 .2 yellow turn=0,33,0 rows=2,0,-.8,0
    box -1.35 0 1.48 .6 .86 .08 main
    rod -1.6 .38 0 -1.6 .38 2 .08 blue rows=2,0,-.76,0
    rod -1.1 .38 0 -1.1 .38 2 .08 blue rows=2,0,-.76,0
    rod -1.6 .38 .35 -1.1 .38 .35 .06 blue rows=3,0,0,.38
ladder:
  en: ladder stepladder
  de: leiter
  color: wood
  seat: 0 .3 .85
  body: |
    rod .38 .4 0 .38 -.2 2.6 .1 main pair
    rod .38 -.8 0 .38 -.2 2.6 .1 dark pair
    rod -.38 .31 .4 .38 .31 .4 .08 main rows=6,0,-.092,.4
puddle:
  en: puddle
  de: pfütze
  role: flat
  color: 74B4DE
  seat: 0 0 .03
  body: |
    can 0 0 .012 1.9 1.3 .024 main shine
    can .7 .3 .012 1.1 .9 .022 main shine
    can -1.25 .45 .012 .35 .28 .022 main shine
sledge:
  en: sledge sled sleigh toboggan
  de: schlitten
  home: snow
  color: wood
  seat: 0 0 .36
  body: |
    box 0 0 .32 1.5 .75 .08 main
    rod -.85 .34 .04 .8 .34 .04 .08 red rows=2,0,-.68,0
    rod .8 .34 .04 1.05 .34 .42 .08 red rows=2,0,-.68,0
    box .45 .34 .17 .08 .07 .28 dark pair rows=2,0,-.68,0
scooter:
  en: scooter
  de: roller tretroller
  color: red
  seat: -.05 0 .22
  body: |
    box 0 0 .18 1.1 .34 .07 main
    use tyre .62 0 .16 .32
    use tyre -.58 0 .16 .32
    rod .62 0 .18 .52 0 1.1 .07 main
    rod .52 -.28 1.1 .52 .28 1.1 .07 slate
skateboard:
  en: skateboard
  de: skateboard
  color: orange
  seat: 0 0 .22
  body: |
    ball 0 0 .19 1.5 .55 .08 main
    can .42 .16 .08 .16 .16 .08 slate turn=90,0,0 pair rows=2,0,-.32,0
teddy:
  en: teddy teddy_bear teddies cuddly_toy
  de: teddy teddybär kuscheltier
  color: C98F55
  body: |
    ball 0 0 .22 .36 .3 .4 main
    ball .14 .1 .07 .15 .22 .14 main pair
    blob .13 .02 .36 .3 .08 .22 .12 main pair
    ball 0 .02 .55 .38 .33 .33 main
    ball .14 0 .71 .13 .07 .13 main pair
    ball 0 .16 .51 .15 .1 .11 light
    ball 0 .21 .53 .05 .03 .035 ink
    ball .08 .165 .6 .04 .03 .045 ink pair
bucket:
  en: bucket pail
  de: eimer
  color: red
  body: |
    can 0 0 .22 .48 .48 .44 main
    can 0 0 .44 .54 .54 .05 pale
    rod .25 0 .44 .12 0 .7 .03 steel pair
    rod -.12 0 .7 .12 0 .7 .03 steel
spade:
  en: spade shovel
  de: schaufel spaten
  color: blue
  body: |
    ball 0 0 .18 .3 .05 .38 main
    rod 0 0 .3 0 0 .9 .06 wood
    rod -.1 0 .9 .1 0 .9 .06 main
watering_can:
  en: watering_can
  de: gießkanne
  color: 3FA08A
  body: |
    can 0 0 .22 .44 .38 .44 main
    rod .18 0 .1 .55 0 .46 .08 main
    ball .57 0 .48 .15 .15 .15 steel
    rod -.2 0 .1 -.36 0 .4 .05 main
    rod -.36 0 .4 0 0 .56 .05 main
broom:
  en: broom broomstick
  de: besen
  color: E2BC62
  body: |
    cone 0 0 .28 .46 .24 .56 main
    rod 0 0 .4 0 0 1.5 .06 bark
stick:
  en: stick walking_stick cane twig
  de: stock zweig
  color: bark
  body: |
    rod 0 0 0 .04 0 1 .07 main
    rod .02 0 .6 .2 0 .85 .045 main
wand:
  en: wand
  de: zauberstab
  color: yellow
  body: |
    rod 0 0 0 0 0 .7 .04 slate
    spike 0 0 .78 0 0 .98 .13 .06 main wheel=5,.78 glow
flag:
  en: flag banner
  de: fahne flagge
  color: red
  body: |
    rod 0 0 0 0 0 1.3 .045 wood
    box .3 0 1.08 .58 .02 .4 main
letter:
  en: letter envelope card
  de: brief briefumschlag
  color: white
  body: |
    box 0 0 .2 .6 .03 .4 main
    rod .29 .02 .39 0 .02 .17 .015 stone pair
    ball 0 .025 .17 .1 .03 .1 red
map:
  en: map treasure_map
  de: landkarte karte
  color: cream
  body: |
    box 0 0 .27 .74 .03 .54 main
    ball -.08 .012 .28 .42 .02 .32 leaf
    box .2 .02 .2 .16 .02 .035 red turn=0,45,0
    box .2 .02 .2 .16 .02 .035 red turn=0,-45,0
telescope:
  en: telescope spyglass
  de: fernrohr teleskop
  color: gold
  body: |
    rod -.35 0 .05 0 0 .2 .11 main shine
    rod 0 0 .2 .42 0 .38 .18 navy
torch:
  en: torch flashlight
  de: taschenlampe
  color: red
  body: |
    can 0 0 .18 .14 .14 .36 main
    can 0 0 .41 .24 .24 .12 steel
    ball 0 0 .47 .22 .22 .12 lamp glow
drum:
  en: drum
  de: trommel
  color: red
  body: |
    can 0 0 .22 .62 .62 .4 main
    can 0 0 .03 .66 .66 .06 cream rows=2,0,0,.38
    rod .05 0 .46 .35 .1 .72 .035 wood pair
ice_cream:
  en: ice_cream icecream ice_cream_cone
  de: eiscreme eistüte eiswaffel
  color: F29AB8
  body: |
    spike 0 0 .42 0 0 0 .26 E2BC62
    ball 0 0 .48 .3 .3 .28 main
    ball 0 0 .66 .25 .25 .23 cream
biscuit:
  en: biscuit cookie
  de: keks plätzchen
  color: D9A55E
  body: |
    ball 0 0 .2 .4 .1 .4 main
    ball 0 .04 .3 .06 .04 .06 bark wheel=5,.2
strawberry:
  en: strawberry berry raspberry
  de: erdbeere beere
  color: red
  body: |
    ball 0 0 .24 .34 .32 .3 main
    spike 0 0 .2 0 0 0 .3 main
    blob 0 0 .4 .15 0 .37 .07 leaf ring=5
banana:
  en: banana
  de: banane
  color: yellow
  body: |
    blob 0 0 0 .14 0 .3 .15 main
    blob .12 0 .14 .12 0 .48 .16 main
    blob .14 0 .32 0 0 .62 .14 main
egg:
  en: egg
  de: ei eier
  color: cream
  body: ball 0 0 .22 .34 .34 .44 main
acorn:
  en: acorn nut hazelnut
  de: eichel nuss nüsse
  color: C08A48
  body: |
    ball 0 0 .19 .3 .3 .38 main
    dome 0 0 .34 .36 .36 .2 bark
    rod 0 0 .4 .03 0 .52 .04 bark
bone:
  en: bone
  de: knochen
  color: white
  body: |
    rod -.26 0 .14 .26 0 .14 .12 main
    ball .28 0 .08 .16 .16 .16 main pair rows=2,0,0,.12
leaf:
  en: leaf leaves
  de: blatt blätter laub
  color: orange
  body: |
    ball 0 0 .36 .36 .04 .54 main
    rod 0 .015 0 0 .015 .55 .025 dark
shell:
  en: shell seashell
  de: muschel
  home: beach
  color: F5C3B4
  body: |
    blob 0 0 .02 0 0 .44 .14 .1 main
    blob 0 0 .02 .13 0 .4 .14 .1 pale pair
    blob 0 0 .02 .23 0 .3 .13 .1 main pair
nest:
  en: nest
  de: nest
  color: 9C7442
  seat: 0 0 .14
  body: |
    can 0 0 .07 .9 .9 .14 dark
    blob -.3 .48 .12 .3 .44 .26 .22 main ring=9
sandcastle:
  en: sandcastle sand_castle
  de: sandburg
  home: beach
  color: E0BC74
  body: |
    box 0 0 .22 1.1 .6 .44 main
    can .55 .1 .34 .38 .38 .68 main pair
    cone .55 .1 .82 .42 .42 .3 dark pair
    can 0 0 .6 .42 .42 .5 main
    cone 0 0 1 .46 .46 .32 dark
    box 0 .3 .14 .22 .04 .28 dark
    spike 0 0 1.24 .26 0 1.24 .16 .02 red
door:
  en: door doorway
  de: tür
  color: red
  body: |
    use door 0 0 0 2 main
    box 0 -.06 1.15 1.5 .16 2.3 cream
wall:
  en: wall
  de: mauer
  color: B9A99A
  seat: 0 0 .86
  body: |
    box 0 0 .38 2.8 .5 .76 main
    box 0 0 .81 2.95 .62 .1 pale
    box -1 .25 .2 .44 .04 .18 dark row=3,.9,0,0 rows=2,.3,0,.32
rug:
  en: rug carpet mat picnic_blanket
  de: teppich matte picknickdecke
  role: flat
  color: D9607A
  seat: 0 0 .04
  body: |
    can 0 0 .015 3.2 2.3 .03 light
    can 0 0 .02 2.8 1.95 .04 main
pear:
  en: pear
  de: birne
  color: B9CC4E
  body: |
    ball 0 0 .19 .4 .4 .38 main
    ball 0 0 .38 .24 .24 .34 main
    rod 0 0 .5 .03 0 .64 .03 bark
bread:
  en: bread loaf baguette
  de: brot brötchen
  color: D39A56
  body: |
    ball 0 0 .15 .75 .36 .3 main
    ball -.17 0 .27 .06 .24 .05 light rows=3,.17,0,0
armchair:
  en: armchair rocking_chair
  de: sessel schaukelstuhl
  home: room
  color: B5574A
  seat: 0 .12 .58
  body: |
    box 0 0 .26 1.2 .95 .32 dark
    box 0 .08 .48 .86 .82 .2 main
    box 0 -.4 .95 1.1 .24 1.2 main
    box .55 0 .52 .24 .98 .6 main pair
    can .48 .35 .05 .1 .1 .1 bark pair rows=2,0,-.7,0
shelf:
  en: shelf shelves cupboard dresser counter worktop
  de: regal schrank anrichte
  home: room
  color: wood
  seat: 0 .05 1.55
  body: |
    box 0 0 .74 1.1 .5 1.48 main
    box 0 .03 1.51 1.24 .6 .08 pale
    box .26 .25 .74 .46 .04 1.28 pale pair
    ball .09 .29 .85 .07 .07 .07 bark pair
steps:
  en: steps stairs staircase doorstep porch
  de: treppe stufe stufen
  color: stone
  seat: 0 .28 .5
  body: |
    box 0 0 .125 2.2 1.7 .25 main
    box 0 -.2 .375 2.2 1.3 .25 pale
    box 0 -.5 .625 2.2 .7 .25 main
windowsill:
  en: windowsill window_sill sill window_seat window_ledge
  de: fensterbank fensterbrett
  home: room
  color: white
  seat: 0 .08 .72
  body: |
    box 0 0 .32 2 .7 .64 cream
    box 0 .04 .68 2.2 .86 .08 main
pillow:
  en: pillow cushion
  de: kissen kopfkissen
  home: room
  color: F7E8CB
  body: |
    ball 0 0 .32 .8 .3 .64 main
    box 0 0 .32 .72 .14 .56 main
fireplace:
  en: fireplace hearth fireside
  de: kamin kaminfeuer ofen
  role: scenery
  home: room
  color: B5674E
  body: |
    box 0 0 .75 1.8 .5 1.5 main
    box 0 .04 1.54 2 .66 .1 wood
    box 0 .2 .5 1.1 .14 .9 ink
    rod -.36 .3 .14 .36 .3 .14 .16 bark
    cone 0 .3 .5 .44 .16 .62 orange glow
    cone 0 .35 .4 .24 .1 .38 yellow glow
gate:
  en: gate
  de: tor gartentor pforte gatter
  color: white
  body: |
    box .75 0 .6 .16 .16 1.2 wood pair
    box -.5 0 .55 .14 .06 .9 main row=5,.25,0,0
    box 0 -.04 .35 1.36 .05 .1 main rows=2,0,0,.42
bottle:
  en: bottle flask
  de: flasche fläschchen
  color: 7FC4D8
  body: |
    can 0 0 .2 .24 .24 .4 main shine
    cone 0 0 .52 .24 .24 .24 main shine
    can 0 0 .56 .09 .09 .16 red
newspaper:
  en: newspaper magazine comic
  de: zeitung zeitschrift
  color: white
  body: |
    box 0 0 .3 .8 .04 .6 main
    box 0 .02 .5 .66 .03 .08 ink
    box .19 .02 .1 .28 .03 .025 slate pair rows=4,0,0,.09
snowball:
  en: snowball
  de: schneeball schneebälle
  home: snow
  color: white
  body: ball 0 0 .16 .32 .32 .32 main
guitar:
  en: guitar ukulele
  de: gitarre
  color: D08A3C
  body: |
    can 0 0 .24 .5 .48 .12 main turn=90,0,0
    can 0 0 .54 .38 .36 .12 main turn=90,0,0
    can 0 .05 .44 .15 .15 .04 ink turn=90,0,0
    box 0 .03 .9 .08 .06 .74 bark
