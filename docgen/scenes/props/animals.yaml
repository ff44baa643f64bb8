rabbit:
  en: rabbit bunny hare
  de: hase häschen kaninchen häsin
  role: character
  color: E3D2BE
  body: |
    use upright
    use belly
    ball .3 -.3 .2 .28 .28 .28 white
  head: |
    use face
    blob .13 0 .2 .22 0 1.05 .24 .14 main
    blob .14 .05 .32 .215 .045 .95 .13 .08 blush
    blob -.13 0 .2 -.34 0 1 .24 .14 main
    blob -.155 .05 .32 -.32 .045 .9 .13 .08 blush
    ball .055 .33 -.1 .15 .11 .12 light pair
    ball 0 .375 -.04 .08 .06 .055 E57F8E
    box 0 .345 -.175 .075 .03 .07 white
fox:
  en: fox vixen
  de: fuchs füchse füchsin füchslein
  role: character
  color: E8742A
  body: |
    use upright
    use belly 0 0 0 1 white
    blob .15 -.2 .12 .9 -.2 .95 .44 main
    blob .66 -.2 .68 .96 -.2 1.06 .31 white
    ball .19 .26 .085 .24 .32 .16 4A3028 pair
  head: |
    ball 0 0 0 .84 .72 .66 main
    use eyes
    blob 0 .2 -.16 .5 .08 -.08 .28 .3 white pair
    spike 0 .24 -.07 0 .62 -.1 .3 .24 white
    ball 0 .59 -.09 .1 .09 .08 ink shine
    spike .22 0 .16 .38 0 .68 .38 .2 main pair
    spike .24 .06 .22 .36 .03 .58 .22 .13 4A3028 pair
wolf:
  en: wolf wolves husky
  de: wolf wölfe
  role: character
  color: 8A909C
  body: |
    use upright
    use belly
    blob .15 -.2 .12 .85 -.2 .6 .32 main
  head: |
    ball 0 0 0 .84 .72 .68 main
    use eyes
    spike .2 .1 -.1 .58 .05 -.16 .32 light pair
    ball 0 .36 -.11 .28 .46 .22 light
    ball 0 .58 -.06 .12 .08 .08 ink shine
    spike .22 0 .16 .32 0 .66 .34 .2 dark pair
bear:
  en: bear teddy teddy_bear cub
  de: bär bärin bärchen teddy teddybär eisbär
  role: character
  color: 9A6440
  head_at: 0 .05 1.33 1.15
  body: |
    use upright 0 0 0 1.28
    use belly 0 0 0 1.28
  head: |
    use face
    use round_ears
    use muzzle
panda:
  en: panda
  de: panda
  role: character
  color: white
  head_at: 0 .05 1.27 1.12
  body: |
    use upright 0 0 0 1.2 2E2A30
    ball 0 .08 .47 .84 .74 .8 main
  head: |
    ball 0 0 0 .84 .72 .7 main
    ball .29 0 .29 .27 .15 .27 2E2A30 pair
    ball .18 .28 .04 .2 .12 .25 2E2A30 pair turn=0,-22,-20
    use wide_eye .17 .325 .06 .45 pair
    use muzzle
cat:
  en: cat kitten kitty
  de: katze kater kätzchen
  role: character
  color: E9A552
  body: |
    use upright
    use belly
    blob .15 -.2 .1 .72 -.15 .2 .15 main
    blob .62 -.15 .1 .74 -.15 .8 .16 main
  head: |
    use face
    use pointed_ears
    use whiskers
    ball .05 .33 -.1 .14 .1 .11 light pair
    ball 0 .37 -.04 .07 .05 .05 E57F8E
    blob -.09 .28 .17 -.09 .14 .33 .05 dark row=3,.09,0,0
dog:
  en: dog puppy pup hound
  de: hund hündchen welpe hündin
  role: character
  color: D2A064
  head_at: .42 .2 .98 .95
  body: |
    use four_legs 0 0 0 .76
    blob -.4 0 .58 -.72 0 1.05 .14 main
    ball -.12 .1 .68 .4 .38 .32 dark
    ball .38 .15 .68 .5 .48 .14 red
  head: |
    use face
    blob .3 .04 .32 .53 .08 -.3 .26 .16 dark pair
    ball 0 .32 -.1 .38 .34 .26 light
    ball 0 .48 -.03 .15 .1 .1 ink shine
    ball 0 .43 -.23 .11 .07 .15 EE7C8A
mouse:
  en: mouse mice rat hamster
  de: maus mäuse mäuschen ratte hamster
  role: character
  color: AFA8AE
  head_at: 0 .03 .72 .7
  body: |
    use upright 0 0 0 .66
    use belly 0 0 0 .66
    blob .1 -.15 .06 .62 -.1 .08 .05 blush
    blob .56 -.1 .05 .74 -.1 .45 .045 blush
  head: |
    use face
    ball .4 -.02 .36 .52 .12 .52 main pair
    ball .4 .025 .36 .36 .08 .36 blush pair
    spike 0 .24 -.08 0 .54 -.08 .3 .24 pale
    ball 0 .53 -.08 .1 .1 .09 E57F8E
    use whiskers
squirrel:
  en: squirrel chipmunk
  de: eichhörnchen
  role: character
  color: B9622E
  head_at: 0 .04 .9 .84
  body: |
    use upright 0 0 0 .84
    use belly 0 0 0 .84
    blob .2 -.25 .03 .66 -.25 1.3 .56 .45 main
    ball .76 -.25 1.14 .55 .45 .5 pale
    ball 0 .36 .42 .2 .2 .24 wood
    dome 0 .36 .47 .24 .24 .2 bark
  head: |
    use face
    spike .22 0 .2 .28 0 .62 .22 .14 main pair
    use muzzle 0 .06 0 .85
    box 0 .37 -.19 .07 .03 .07 white
hedgehog:
  en: hedgehog porcupine
  de: igel
  role: character
  color: 6E4E3A
  head_at: 0 .22 .66 .72
  body: |
    use upright 0 .14 0 .66 E8C9A0
    ball 0 -.1 .55 .86 .66 .92 main
    spike 0 -.04 .88 0 -.04 1.1 .17 dark wheel=16,.56
    spike .04 .08 .8 .06 .12 1.02 .15 pale wheel=13,.57
    spike -.05 -.24 .8 -.08 -.36 1.06 .18 main wheel=13,.56
  head: |
    use face 0 0 0 1 E8C9A0
    use round_ears 0 .08 0 .85 E8C9A0
    spike 0 .24 -.08 0 .58 -.04 .3 .24 cream
    ball 0 .56 -.04 .12 .12 .11 ink shine
badger:
  en: badger raccoon skunk
  de: dachs waschbär
  role: character
  color: 6D6F78
  body: |
    use upright
    use belly
  head: |
    ball 0 0 0 .82 .72 .68 white
    blob .13 .33 -.12 .24 .02 .4 .19 .3 2E2A30 pair
    use wide_eye .17 .35 .06 .5 pair
    use round_ears 0 -.04 .02 .9
    use muzzle 0 .04 0 1 white
monkey:
  en: monkey ape chimp chimpanzee gorilla
  de: affe äffchen schimpanse gorilla
  role: character
  color: 80553A
  body: |
    use upright
    use belly
    blob .15 -.2 .15 .72 -.2 .45 .09 main
    use handle .72 -.2 .62 .32
  head: |
    ball 0 0 0 .82 .72 .72 main
    ball .13 .2 .05 .34 .28 .38 skin pair
    ball 0 .24 -.14 .5 .32 .3 skin
    use eyes 0 .02 0 1
    ball .46 0 0 .28 .12 .3 skin pair
    ball .03 .39 -.08 .03 .03 .03 ink pair
    use smile 0 .394 -.17 1.5
lion:
  en: lion lioness
  de: löwe löwin
  role: character
  home: desert
  color: E8B04E
  head_at: .55 .28 1.22 1
  body: |
    use four_legs
    blob -.55 0 .8 -1 0 1.15 .09 main
    ball -1 0 1.16 .22 .2 .24 A85426
  head: |
    ball 0 -.1 0 1.1 .55 1.1 A85426
    ball 0 -.06 .47 .36 .36 .36 B8602A wheel=12,0
    use face
    use round_ears 0 .14 0 .9
    use muzzle
tiger:
  en: tiger
  de: tiger
  role: character
  color: F08A2E
  head_at: .58 .25 1.2 1
  body: |
    use four_legs
    ball 0 0 .73 .1 .8 .8 ink
    ball .22 0 .73 .09 .76 .76 ink pair
    ball -.43 0 .73 .08 .63 .63 ink
    blob -.55 0 .8 -1.02 0 1.3 .14 main
  head: |
    use face
    use round_ears 0 0 .03 .9
    use muzzle 0 0 0 1 white
    use whiskers
    blob -.1 .29 .15 -.1 .14 .34 .055 ink row=3,.1,0,0
pig:
  en: pig piglet piggy hog
  de: schwein schweinchen ferkel
  role: character
  color: F3A9AE
  head_at: .45 .25 .8 .95
  body: |
    ball 0 0 .58 1.25 .88 .86 main
    rod .3 .2 0 .3 .2 .4 .22 main pair
    rod .3 -.2 0 .3 -.2 .4 .22 main pair
    use handle -.68 0 .75 .16
  head: |
    use face
    can 0 .37 -.08 .28 .2 .14 E8848F turn=90,0,0
    ball .055 .44 -.08 .05 .03 .08 8A4450 pair
    spike .22 0 .2 .42 .12 .5 .3 .14 E8848F pair
cow:
  en: cow cattle calf calves bull ox
  de: kuh kühe kalb rind stier
  role: character
  color: white
  head_at: .72 .25 1.35 1
  body: |
    use four_legs 0 0 0 1.15
    use hooves 0 0 0 1.15
    ball -.28 .2 .98 .55 .45 .45 38323A
    ball .18 .3 .7 .38 .3 .32 38323A
    ball -.15 .05 .42 .34 .34 .24 blush
    blob -.72 0 1 -.92 0 .4 .09 main
  head: |
    ball 0 0 0 .78 .72 .72 main
    ball -.19 .13 .16 .38 .36 .38 38323A
    use wide_eye .17 .3 .1 .65 pair
    ball 0 .27 -.17 .58 .4 .36 blush
    ball .1 .45 -.13 .06 .04 .08 8A4450 pair
    spike .2 0 .26 .34 0 .58 .14 cream pair
    blob .3 0 .16 .68 0 .14 .19 .1 38323A pair
sheep:
  en: sheep lamb
  de: schaf schäfchen lamm lämmer
  role: character
  color: white
  head_at: .55 .3 .95 .72
  body: |
    rod .28 .16 0 .28 .16 .5 .13 slate pair
    rod .28 -.16 0 .28 -.16 .5 .13 slate pair
    ball 0 0 .72 1.1 .8 .72 main
    ball .42 0 .9 .42 .42 .42 main ring=7
    ball .44 0 .6 .44 .44 .42 main ring=9
    ball .15 0 1.02 .42 .42 .36 main pair
  head: |
    ball 0 0 0 .72 .74 .78 5E565C
    use wide_eye .15 .3 .06 .7 pair
    ball -.18 .04 .34 .3 .34 .28 main row=3,.18,0,0
    blob .26 0 .14 .66 .04 -.04 .19 .1 5E565C pair
    ball 0 .35 -.14 .11 .06 .07 blush
horse:
  en: horse pony foal donkey
  de: pferd pony fohlen esel
  role: character
  color: A8693C
  seat: -.1 0 1.35
  head_at: .78 .05 1.85 .7
  body: &horse |
    ball 0 0 1 1.45 .7 .72 main
    rod .42 .17 .05 .42 .17 .95 .19 main pair
    rod .42 -.17 .05 .42 -.17 .95 .19 main pair
    can .42 .17 .06 .22 .22 .12 slate pair rows=2,0,-.34,0
    blob .35 0 .85 .8 0 2 .48 .4 main
    blob .22 0 1.15 .68 0 2.15 .3 .2 dark
    blob .7 .05 1.92 1.38 .2 1.58 .38 .36 main
    ball 1.24 .17 1.64 .34 .34 .3 light
    blob -.6 0 1.25 -1 0 .4 .26 dark
    use wide_eye .92 .25 1.9 .65
  head: |
    ball 0 0 0 .72 .62 .66 main
    spike .1 .08 .2 .14 .1 .66 .22 .14 main pair
unicorn:
  en: unicorn
  de: einhorn einhörner
  role: character
  color: white
  seat: -.1 0 1.35
  head_at: .78 .05 1.85 .7
  body: *horse
  head: |
    ball 0 0 0 .72 .62 .66 main
    spike -.05 .1 .2 -.08 .12 .62 .22 .14 main
    spike .2 .04 .2 .55 .08 1.05 .2 gold shine
    ball -.2 .05 .3 .42 .42 .42 E98BC4 row=3,-.24,0,-.5
    ball -.36 .05 .05 .42 .42 .42 A58BE9 row=2,-.24,0,-.5
    blob -1.95 0 -.85 -2.6 0 -2.1 .5 E98BC4
deer:
  en: deer fawn reindeer stag moose
  de: reh hirsch rentier elch kitz
  role: character
  color: C0854E
  head_at: .5 .14 1.55 .78
  body: |
    ball 0 0 .88 1.15 .56 .58 main
    rod .34 .14 0 .34 .14 .8 .12 main pair
    rod .34 -.14 0 .34 -.14 .8 .12 main pair
    blob .3 0 .8 .54 .1 1.6 .32 main
    ball -.56 0 1.02 .2 .16 .2 white
    ball -.3 .21 1 .08 .05 .08 white row=3,.2,.018,.02
  head: |
    use face
    use muzzle
    blob .28 0 .14 .74 0 .32 .24 .1 main pair
    rod .15 0 .25 .4 0 1 .07 cream pair
    rod .27 0 .6 .62 0 .74 .06 cream pair
    rod .32 0 .74 .16 0 1 .06 cream pair
elephant:
  en: elephant mammoth
  de: elefant
  role: character
  home: desert
  color: 9FA9BC
  seat: -.3 0 1.7
  head_at: .6 .45 1.5 1.3
  body: |
    ball -.1 0 1.05 1.9 1.3 1.35 main
    rod .45 .32 0 .45 .32 .9 .44 main row=2,-1.05,0,0 rows=2,0,-.64,0
    blob -.95 0 1.2 -1.2 0 .55 .1 main
  head: |
    use face
    ball .55 -.06 .02 .62 .12 .78 main pair
    ball .56 -.02 .02 .44 .08 .56 E8B9BE pair
    blob 0 .28 .06 .04 .5 -.55 .24 main
    blob .02 .46 -.3 .2 .58 -.72 .18 main
    blob .12 .57 -.68 .42 .6 -.54 .15 main
    spike .15 .28 -.2 .26 .52 -.36 .09 white pair
giraffe:
  en: giraffe
  de: giraffe
  role: character
  home: desert
  color: F2C457
  head_at: .62 .1 2.65 .68
  body: |
    ball 0 0 1.15 1.15 .62 .66 main
    rod .34 .15 0 .34 .15 1.1 .15 main pair
    rod .34 -.15 0 .34 -.15 1.1 .15 main pair
    rod .32 0 1.15 .6 .05 2.55 .27 main
    ball .39 .11 1.5 .15 .1 .17 A8632C row=4,.052,.009,.26
    ball -.3 .22 1.22 .2 .1 .18 A8632C row=3,.26,.025,-.03
    blob -.52 0 1.25 -.74 0 .65 .08 A8632C
  head: |
    use face
    ball 0 .28 -.15 .5 .42 .34 light
    ball .09 .47 -.1 .05 .04 .05 bark pair
    rod .13 0 .25 .17 0 .62 .08 main pair
    ball .17 0 .64 .16 .16 .16 A8632C pair
    blob .3 0 .16 .72 0 .28 .2 .1 main pair
frog:
  en: frog toad
  de: frosch frösche kröte
  role: character
  color: 6DBE45
  head_at: 0 .05 .58 .9
  body: |
    ball 0 0 .3 .72 .62 .58 main
    ball 0 .14 .28 .5 .42 .42 light
    ball .4 -.02 .19 .32 .48 .38 main pair
    ball .45 .26 .04 .32 .3 .08 main pair
    blob .2 .2 .42 .2 .36 0 .12 main pair
  head: |
    ball 0 0 .04 .92 .68 .48 main
    ball .22 .08 .29 .3 .28 .3 main pair
    use wide_eye .22 .18 .3 1 pair
    use smile 0 .336 -.01 2.4
    ball .31 .23 0 .13 .06 .08 blush pair
turtle:
  en: turtle tortoise
  de: schildkröte
  role: character
  color: 4E9450
  seat: 0 0 .75
  head_at: .7 .15 .55 .56
  body: |
    dome 0 0 .22 1.15 .92 1.05 main
    ball 0 0 .22 1.26 1.02 .16 D9C47C
    ball .3 0 .52 .28 .28 .22 dark ring=6 turn=0,42,0
    ball 0 0 .7 .32 .3 .13 dark
    ball .36 .34 .11 .26 .26 .22 A5CE6E pair rows=2,0,-.68,0
    blob .4 0 .22 .72 .12 .55 .24 A5CE6E
  head: |
    use face 0 0 0 1 A5CE6E
    use smile 0 .34 -.13 1.4
snail:
  en: snail
  de: schnecke
  role: character
  color: CE7C45
  head_at: .45 .04 .5 .42
  body: |
    ball 0 0 .09 1.15 .34 .18 E8D3A2
    blob .38 0 0 .47 .02 .55 .24 E8D3A2
    ball -.1 0 .44 .68 .42 .68 main
    ball -.08 .14 .44 .46 .26 .46 pale
    ball -.05 .23 .45 .24 .16 .24 dark
  head: |
    use face 0 0 0 1 E8D3A2
    rod .14 0 .25 .28 0 .75 .06 E8D3A2 pair
    ball .28 0 .78 .16 .16 .16 dark pair
owl:
  en: owl
  de: eule uhu kauz
  role: character
  color: 94683F
  head_at: 0 .03 .95 1.05
  body: |
    ball 0 0 .48 .86 .74 .92 main
    ball 0 .16 .44 .6 .5 .62 light
    blob .34 0 .82 .48 .02 .12 .24 .46 dark pair
    ball -.12 .385 .46 .08 .04 .06 main row=3,.12,0,0
    use bird_feet
  head: |
    ball 0 0 0 .84 .7 .64 main
    ball .17 .24 .02 .38 .22 .38 light pair
    ball .17 .33 .02 .23 .08 .23 yellow pair
    use eye .17 .355 .02 1.25 pair
    spike 0 .36 -.02 0 .42 -.2 .11 orange
    spike .24 0 .18 .42 0 .5 .24 .16 dark pair
bird:
  en: bird robin sparrow songbird parrot crow raven dove pigeon seagull gull
  de: vogel vögel vögelchen spatz papagei rabe krähe taube möwe amsel
  role: character
  color: 4D9BE0
  head_at: .16 .04 .68 .55
  body: |
    ball 0 0 .4 .66 .5 .52 main
    ball .08 .1 .36 .44 .36 .38 light
    blob .1 .2 .52 -.38 .22 .34 .26 .12 dark
    blob -.15 0 .4 -.62 0 .62 .2 .1 dark
    rod .07 0 0 .07 0 .2 .03 orange pair
    use bird_feet 0 -.04 0 .5
  head: |
    use face
    spike .05 .3 -.06 .25 .68 -.1 .22 .16 orange
    blob 0 0 .28 -.14 0 .56 .12 dark
duck:
  en: duck duckling goose geese swan chick
  de: ente entchen entlein gans gänse schwan schwäne küken
  role: character
  color: F9D648
  head_at: .26 .05 .84 .66
  body: |
    ball 0 0 .36 .92 .64 .62 main
    spike -.28 0 .4 -.64 0 .68 .34 main
    blob .2 .27 .42 -.34 .27 .42 .3 .14 pale
    use bird_feet .06 0 0 1
  head: |
    use face
    ball .12 .4 -.1 .4 .42 .13 orange turn=0,0,-20
chicken:
  en: chicken hen rooster
  de: huhn hühner henne hahn
  role: character
  color: white
  head_at: .22 .04 .98 .58
  body: |
    ball 0 0 .52 .85 .66 .68 main
    blob -.2 0 .5 -.6 0 1 .28 .16 wood
    blob -.2 0 .45 -.7 0 .75 .24 .14 main
    blob .2 .29 .56 -.3 .29 .5 .32 .14 cream
    rod .1 0 0 .1 0 .25 .05 orange pair
    use bird_feet 0 -.06 0 .8
  head: |
    use face
    use beak
    ball -.17 0 .42 .22 .14 .34 red row=3,.17,0,0
    ball 0 .32 -.27 .14 .12 .24 red
penguin:
  en: penguin
  de: pinguin
  role: character
  home: snow
  color: 2C3346
  head_at: 0 .03 1.04 .92
  body: |
    ball 0 0 .52 .84 .72 1 main
    ball 0 .13 .48 .64 .54 .78 white
    blob .32 0 .85 .62 .06 .28 .18 .3 main pair
    use bird_feet 0 .04 0 1.2
  head: |
    ball 0 0 0 .8 .72 .7 main
    ball .12 .16 -.03 .4 .38 .46 white pair
    use eyes 0 .03 -.02 .95
    use beak
dragon:
  en: dragon
  de: drache
  role: character
  color: 52B06A
  head_at: 0 .06 1.42 1.12
  body: |
    use upright 0 0 0 1.38
    use belly 0 0 0 1.38 yellow
    spike .2 -.2 .25 1.25 -.2 .32 .46 main
    spike .6 -.2 .38 .64 -.2 .62 .17 orange row=3,.19,0,-.04
    spike .75 -.3 .75 1.15 -.3 1.75 .85 .08 orange pair
    rod .25 -.26 .9 1.15 -.28 1.73 .08 dark pair
  head: |
    use face
    ball 0 .3 -.13 .5 .38 .28 pale
    ball .09 .47 -.08 .05 .04 .05 ink pair
    spike .2 0 .25 .32 0 .64 .15 cream pair
    spike 0 .05 .28 0 .05 .52 .16 orange
dinosaur:
  en: dinosaur dino
  de: dinosaurier dino saurier
  role: character
  color: 6DB58A
  head_at: .95 .12 2.15 .7
  body: |
    use four_legs 0 0 0 1.25
    blob .4 0 .7 1 .08 2.3 .44 main
    spike -.5 0 .95 -1.75 0 .5 .6 main
    spike -.45 0 1.2 -.5 0 1.58 .3 .12 orange row=3,.3,0,.04
    spike -.9 0 .95 -1 0 1.26 .24 .1 orange
  head: |
    use face
    ball .1 .26 -.13 .6 .5 .34 main
    use smile .1 .5 -.17 1.8
fish:
  en: fish goldfish clownfish
  de: fisch goldfisch fischlein
  role: air
  home: underwater
  color: F5882F
  body: |
    ball 0 0 .45 1.05 .42 .72 main
    ball -.08 0 .45 .18 .44 .73 white
    spike -.82 0 .45 -.3 0 .45 .66 .1 main
    blob .15 0 .72 -.3 0 .9 .26 .06 dark
    use wide_eye .27 .15 .53 .9
    ball .5 .02 .39 .1 .14 .08 blush
whale:
  en: whale dolphin shark
  de: wal delfin hai
  role: character
  home: sea
  color: 4478B8
  head_at: .6 0 1 1
  body: |
    ball .2 0 .62 2.2 1.35 1.25 main
    ball .36 .12 .38 1.8 1.15 .72 light
    blob -.3 0 .35 -1.6 0 1.05 .56 main
    blob -1.45 0 .95 -2 0 1.15 .3 .14 main
    blob -1.45 0 .92 -1.4 0 1.55 .3 .14 main
    blob .15 .6 .5 -.35 .85 .18 .3 .14 dark
    use wide_eye .75 .56 .76 1.1
    rod .45 0 1.2 .45 0 1.7 .09 glass
    ball .25 0 1.72 .24 .2 .18 glass row=3,.2,0,0
crab:
  en: crab lobster
  de: krabbe krebs hummer
  role: character
  home: beach
  color: E8553E
  head_at: 0 0 .4 .8
  body: |
    ball 0 0 .32 .86 .6 .44 main
    rod .3 .12 .26 .62 .18 .02 .07 main pair row=3,0,-.16,0
    rod .34 .1 .38 .58 .15 .64 .09 main pair
    blob .56 .15 .56 .72 .15 .98 .2 main pair
    blob .58 .15 .6 .46 .15 .92 .13 main pair
    rod .13 .12 .45 .15 .14 .68 .05 main pair
    use wide_eye .15 .15 .72 .9 pair
    use smile 0 .298 .32 1.6
octopus:
  en: octopus squid jellyfish
  de: krake oktopus tintenfisch qualle
  role: character
  home: underwater
  color: B56CCB
  head_at: 0 0 .82 1.3
  body: |
    blob .1 0 .55 .75 0 .04 .24 main ring=8
    blob .58 0 .08 .98 0 .26 .16 pale ring=8
  head: |
    use face
    ball 0 -.03 .12 .8 .68 .74 main
    use smile 0 .345 -.1 1.2
butterfly:
  en: butterfly moth
  de: schmetterling falter
  role: air
  color: F08AB8
  body: |
    blob 0 0 .08 0 0 .62 .1 slate
    ball 0 0 .64 .14 .14 .14 slate
    rod .02 0 .68 .12 0 .88 .015 slate pair
    blob .02 0 .38 .52 0 .8 .36 .05 main pair
    blob .02 0 .36 .38 0 0 .26 .05 pale pair
    ball .31 .02 .63 .14 .04 .14 yellow pair
bee:
  en: bee bumblebee wasp
  de: biene hummel wespe
  role: air
  color: yellow
  head_at: .32 .05 .3 .42
  body: |
    ball 0 0 .25 .68 .46 .48 main
    ball .08 0 .25 .15 .47 .49 ink
    ball -.13 0 .25 .13 .44 .46 ink
    spike -.3 0 .25 -.46 0 .25 .1 ink
    blob 0 0 .42 .17 0 .84 .22 .05 E4F4FB pair
  head: |
    use face
    rod .12 0 .3 .28 0 .7 .04 ink pair
ladybird:
  en: ladybird ladybug beetle
  de: marienkäfer käfer
  role: character
  color: red
  head_at: .42 .12 .22 .46
  body: |
    dome 0 0 .08 .85 .7 .85 main
    ball .27 0 .3 .15 .15 .1 ink ring=7 turn=0,52,0
    ball 0 0 .48 .15 .15 .07 ink
    rod -.2 .25 .12 -.22 .42 0 .04 ink row=3,.2,0,0
  head: |
    ball 0 0 0 .8 .72 .7 38323A
    use wide_eye .17 .3 .06 1.1 pair
    rod .12 0 .3 .28 0 .75 .05 ink pair
