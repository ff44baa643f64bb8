rabbit:
  en: rabbit bunny hare
  de: hase häschen kaninchen häsin
  role: character
  color: E3D2BE
  build: &cub {plan: upright, trunk: 0 0 .66 .62 .54 .72, arm: .27 0 .85 .51 .165, leg: .15 0 .42 .34 .2, head_at: 0 .03 1.27 .96}
  scale: .88
  face: .17 .06 1 -.2 .75
  body: ball -.06 -.32 .46 .26 .26 .26 white
  trim: use belly
  head: |
    use face
    blob .13 0 .2 .22 0 1.05 .24 .14 main
    blob .14 .05 .32 .215 .045 .95 .13 .08 blush
    blob -.13 0 .2 -.34 0 1 .24 .14 main
    blob -.155 .05 .32 -.32 .045 .9 .13 .08 blush
    ball .055 .33 -.1 .15 .11 .12 light pair
    ball 0 .375 -.04 .08 .06 .055 E57F8E
fox:
  en: fox vixen
  de: fuchs füchse füchsin füchslein
  role: character
  color: E8742A
  build: *cub
  scale: .92
  tints: hand=4A3028 foot=4A3028
  face: .17 .07 1 -.22 .7
  body: |
    blob 0 -.15 .38 -.62 -.72 .98 .42 main
    blob -.45 -.56 .8 -.68 -.77 1.06 .29 white
  trim: use belly 0 0 0 1 white
  head: |
    ball 0 0 0 .84 .72 .66 main
    blob 0 .2 -.16 .5 .08 -.08 .28 .3 white pair
    spike .22 0 .16 .38 0 .68 .38 .2 main pair
    spike .24 .06 .22 .36 .03 .58 .22 .13 4A3028 pair
    spike 0 .26 -.06 0 .58 -.06 .26 .18 white
    ball 0 .55 -.055 .1 .09 .08 ink shine
wolf:
  en: wolf wolves husky
  de: wolf wölfe
  role: character
  color: 8A909C
  build: *cub
  face: .17 .08 1 -.16 .6
  body: blob 0 -.15 .4 -.55 -.7 .75 .3 main
  trim: use belly
  head: |
    ball 0 0 0 .84 .72 .68 main
    spike .2 .1 -.1 .58 .05 -.16 .32 light pair
    ball 0 .36 -.11 .28 .46 .22 light
    ball 0 .58 -.06 .12 .08 .08 ink shine
    spike .22 0 .16 .32 0 .66 .34 .2 dark pair
bear:
  en: bear teddy teddy_bear cub
  de: bär bärin bärchen teddy teddybär eisbär
  role: character
  color: 9A6440
  build: *cub
  scale: 1.18
  face: .17 .07 1 -.165 .62
  body: ball 0 -.29 .46 .18 .18 .18 main
  trim: use belly
  head: |
    use face
    use round_ears
    use muzzle
panda:
  en: panda
  de: panda
  role: character
  color: white
  build: *cub
  scale: 1.14
  tints: arms=2E2A30 legs=2E2A30 hand=2E2A30 foot=2E2A30
  face: .18 .05 .8 -.165 .62
  head: |
    ball 0 0 0 .84 .72 .7 main
    ball .29 0 .29 .27 .15 .27 2E2A30 pair
    ball .18 .28 .04 .2 .12 .25 2E2A30 pair turn=0,-22,-20
    use muzzle
cat:
  en: cat kitten kitty
  de: katze kater kätzchen
  role: character
  color: E9A552
  build: *cub
  scale: .86
  face: .17 .05 1 -.195 .7
  body: |
    blob 0 -.18 .4 -.42 -.56 .46 .14 main
    blob -.35 -.5 .38 -.48 -.62 1.02 .15 main
  trim: use belly
  head: |
    use face
    use pointed_ears
    use whiskers
    ball .05 .33 -.1 .14 .1 .11 light pair
    ball 0 .37 -.04 .07 .05 .05 E57F8E
    blob -.07 .24 .24 -.07 .1 .35 .045 dark row=3,.07,0,0
dog:
  en: dog puppy pup hound
  de: hund hündchen welpe hündin
  role: character
  color: D2A064
  build: {plan: four_legged, trunk: 0 0 .62 .56 1.05 .56, arm: .15 .3 .52 .44 .17, leg: .15 -.3 .52 .44 .17, head_at: .48 .08 1.04 .88}
  face: .17 .08 1 -.15 .75
  body: blob -.4 0 .66 -.72 0 1.12 .14 main
  trim: ball -.12 .1 .74 .4 .38 .32 dark
  head: |
    use face
    blob .3 .04 .32 .53 .08 -.3 .26 .16 dark pair
    ball 0 .32 -.1 .38 .34 .26 light
    ball 0 .48 -.03 .15 .1 .1 ink shine
mouse:
  en: mouse mice rat hamster
  de: maus mäuse mäuschen ratte hamster
  role: character
  color: AFA8AE
  build: *cub
  scale: .62
  face: .17 .07 1 -.23 .65
  body: |
    blob 0 -.2 .38 -.6 -.66 .36 .07 blush
    blob -.52 -.6 .33 -.74 -.76 .9 .06 blush
  trim: use belly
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
  build: *cub
  scale: .74
  face: .17 .07 1 -.145 .55
  body: |
    blob -.05 -.25 .3 -.45 -.62 1.6 .6 .5 main
    ball -.55 -.72 1.45 .6 .52 .55 pale
  trim: use belly
  head: |
    use face
    spike .22 0 .2 .28 0 .62 .22 .14 main pair
    use muzzle 0 .06 0 .85
hedgehog:
  en: hedgehog porcupine
  de: igel
  role: character
  color: 6E4E3A
  build: *cub
  scale: .62
  tints: trunk=E8C9A0 arms=E8C9A0 legs=E8C9A0 hand=E8C9A0 foot=E8C9A0
  face: .17 .08 1 -.22 .7
  body: |
    ball 0 -.32 .98 1.05 .72 1.35 main
    spike 0 -.3 1.48 0 -.34 1.86 .26 dark wheel=14,1.05
    spike 0 -.5 1.28 0 -.8 1.6 .26 main wheel=9,1
    spike 0 -.6 1.1 0 -.98 1.2 .24 dark wheel=4,1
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
  build: *cub
  scale: .92
  face: .17 .07 .85 -.165 .62
  trim: use belly
  head: |
    ball 0 0 0 .82 .72 .68 white
    blob .13 .33 -.12 .24 .02 .4 .19 .3 2E2A30 pair
    use round_ears 0 -.04 .02 .9
    use muzzle 0 .04 0 1 white
monkey:
  en: monkey ape chimp chimpanzee gorilla
  de: affe äffchen schimpanse gorilla
  role: character
  color: 80553A
  build: *cub
  scale: .92
  tints: hand=skin foot=skin
  face: .14 .05 1 -.18 1
  body: |
    blob 0 -.2 .4 -.5 -.55 .62 .09 main
    use handle -.54 -.55 .78 .32
  trim: use belly
  head: |
    ball 0 0 0 .82 .72 .72 main
    ball .13 .2 .05 .34 .28 .38 skin pair
    ball 0 .24 -.14 .5 .32 .3 skin
    ball .46 0 0 .28 .12 .3 skin pair
    ball .03 .39 -.08 .03 .03 .03 ink pair
lion:
  en: lion lioness
  de: löwe löwin
  role: character
  home: desert
  color: E8B04E
  build: &big_cat {plan: four_legged, trunk: 0 0 .78 .76 1.35 .74, arm: .19 .38 .64 .54 .22, leg: .19 -.38 .64 .54 .22, head_at: .58 .16 1.26 1}
  face: .17 .07 1 -.165 .62
  body: |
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
  build: *big_cat
  face: .17 .07 1 -.165 .62
  body: blob -.55 0 .8 -1.02 0 1.3 .14 main
  trim: |
    ball 0 0 .79 .1 .78 .76 ink
    ball .22 0 .79 .09 .74 .72 ink pair
    ball -.43 0 .79 .08 .61 .6 ink
  head: |
    use face
    use round_ears 0 0 .03 .9
    use muzzle 0 0 0 1 white
    use whiskers
    blob -.08 .24 .24 -.08 .1 .35 .05 ink row=3,.08,0,0
pig:
  en: pig piglet piggy hog
  de: schwein schweinchen ferkel
  role: character
  color: F3A9AE
  build: {plan: four_legged, trunk: 0 0 .64 .86 1.25 .8, arm: .22 .32 .46 .37 .2, leg: .22 -.32 .46 .37 .2, head_at: .52 .15 .9 .92}
  face: .18 .09 1 -.245 .7
  body: use handle -.68 0 .75 .16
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
  build: {plan: four_legged, trunk: 0 0 .86 .9 1.55 .88, arm: .22 .44 .72 .61 .24, leg: .22 -.44 .72 .61 .24, head_at: .76 .15 1.36 1}
  tints: hand=slate foot=slate
  face: .17 .12 .9 -.24 .9
  body: blob -.72 0 1 -.92 0 .4 .09 main
  trim: |
    ball -.28 .2 .98 .55 .45 .45 38323A
    ball .18 .3 .7 .38 .3 .32 38323A
    ball -.15 .05 .42 .34 .34 .24 blush
  head: |
    ball 0 0 0 .78 .72 .72 main
    ball -.19 .13 .16 .38 .36 .38 38323A
    ball 0 .27 -.17 .58 .4 .36 blush
    ball .1 .45 -.13 .06 .04 .08 8A4450 pair
    spike .2 0 .26 .34 0 .58 .14 cream pair
    blob .3 0 .16 .68 0 .14 .19 .1 38323A pair
sheep:
  en: sheep lamb
  de: schaf schäfchen lamm lämmer
  role: character
  color: white
  build: {plan: four_legged, trunk: 0 0 .76 .82 1.15 .74, arm: .17 .3 .52 .46 .13, leg: .17 -.3 .52 .46 .13, head_at: .6 .24 1 .76}
  tints: arms=slate legs=slate hand=slate foot=slate
  face: .15 .05 1 -.25 .7
  trim: |
    ball .42 0 .9 .42 .42 .42 main ring=7
    ball .44 0 .6 .44 .44 .42 main ring=9
    ball .15 0 1.02 .42 .42 .36 main pair
  head: |
    ball 0 0 0 .72 .74 .78 5E565C
    ball -.18 .04 .34 .3 .34 .28 main row=3,.18,0,0
    blob .26 0 .14 .66 .04 -.04 .19 .1 5E565C pair
    ball 0 .35 -.14 .11 .06 .07 blush
horse:
  en: horse pony foal donkey
  de: pferd pony fohlen esel
  role: character
  color: A8693C
  seat: -.2 0 1.33
  build: &horse {plan: four_legged, trunk: 0 0 1 .68 1.5 .72, arm: .17 .44 .9 .81 .19, leg: .17 -.44 .9 .81 .19, head_at: .8 .02 1.85 .76, glance: 42}
  tints: hand=slate foot=slate
  face: .21 .12 1.15 -.28 .8
  body: |
    blob .35 0 .85 .82 0 2 .48 .4 main
    blob .24 0 1.2 .62 0 2.15 .3 .2 dark
    blob -.6 0 1.25 -1.05 0 .45 .26 dark
  head: |
    ball 0 0 0 .7 .68 .68 main
    ball 0 .32 -.16 .48 .8 .44 main
    ball 0 .58 -.2 .46 .36 .4 light
    ball .1 .73 -.12 .06 .04 .07 bark pair
    spike .18 -.06 .22 .24 -.06 .64 .2 .14 main pair
    ball 0 .06 .33 .24 .42 .2 dark
unicorn:
  en: unicorn
  de: einhorn einhörner
  role: character
  color: white
  seat: -.2 0 1.33
  build: *horse
  tints: hand=gold foot=gold
  face: .21 .12 1.15 -.28 .8
  body: |
    blob .35 0 .85 .82 0 2 .48 .4 main
    ball .6 0 2.04 .3 .3 .3 E98BC4 row=3,-.16,0,-.32
    ball .5 0 1.88 .3 .3 .3 A58BE9 row=2,-.16,0,-.32
    blob -.6 0 1.25 -1.05 0 .45 .32 E98BC4
  head: |
    ball 0 0 0 .7 .68 .68 main
    ball 0 .32 -.16 .48 .8 .44 main
    ball 0 .58 -.2 .46 .36 .4 light
    ball .1 .73 -.12 .06 .04 .07 bark pair
    spike .18 -.06 .22 .24 -.06 .64 .2 .14 main pair
    spike 0 .14 .26 0 .36 1 .17 gold shine
deer:
  en: deer fawn reindeer stag moose
  de: reh hirsch rentier elch kitz
  role: character
  color: C0854E
  build: {plan: four_legged, trunk: 0 0 .88 .56 1.15 .58, arm: .14 .34 .8 .74 .12, leg: .14 -.34 .8 .74 .12, head_at: .52 .08 1.55 .78}
  tints: hand=slate foot=slate
  face: .17 .07 1 -.165 .62
  body: |
    blob .3 0 .8 .54 .1 1.6 .32 main
    ball -.56 0 1.02 .2 .16 .2 white
  trim: ball -.3 .21 1 .08 .05 .08 white row=3,.2,.018,.02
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
  build: {plan: four_legged, trunk: 0 0 1.08 1.3 1.95 1.3, arm: .32 .52 .85 .65 .42, leg: .32 -.52 .85 .65 .42, head_at: .75 .3 1.55 1.3}
  face: .18 .08 .85 -.25 0
  body: blob -.88 0 1.2 -1.15 0 .55 .1 main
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
  build: {plan: four_legged, trunk: 0 0 1.15 .62 1.15 .66, arm: .15 .34 1.08 1.01 .15, leg: .15 -.34 1.08 1.01 .15, head_at: .62 .06 2.65 .68}
  tints: hand=slate foot=slate
  face: .17 .1 1 -.21 .85
  body: |
    rod .32 0 1.15 .6 .05 2.55 .27 main
    ball .39 .11 1.5 .15 .1 .17 A8632C row=4,.052,.009,.26
    blob -.52 0 1.25 -.74 0 .65 .08 A8632C
  trim: ball -.3 .22 1.22 .2 .1 .18 A8632C row=3,.26,.025,-.03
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
  build: *cub
  scale: .6
  face: .24 .3 1.15 -.02 1.6
  trim: use belly
  head: |
    ball 0 0 -.02 1.08 .76 .62 main
    ball .24 .1 .3 .38 .34 .42 main pair
turtle:
  en: turtle tortoise
  de: schildkröte
  role: character
  color: 4E9450
  seat: 0 0 .75
  build: {plan: four_legged, trunk: 0 0 .3 .8 1 .3, arm: .32 .34 .26 .17 .2, leg: .32 -.34 .26 .17 .2, head_at: .72 .1 .6 .58}
  tints: trunk=D9C47C arms=A5CE6E legs=A5CE6E hand=A5CE6E foot=A5CE6E
  body: |
    dome 0 0 .28 1.15 .92 .96 main
    ball 0 0 .28 1.26 1.02 .14 D9C47C
    ball .3 0 .55 .28 .28 .22 dark ring=6 turn=0,42,0
    ball 0 0 .72 .32 .3 .13 dark
    blob .4 0 .26 .74 .08 .6 .24 A5CE6E
  head: use face 0 0 0 1 A5CE6E
snail:
  en: snail
  de: schnecke
  role: character
  color: CE7C45
  build: {plan: crawler, trunk: 0 0 .4 .42 .68 .68, head_at: .45 .04 .52 .48}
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
  build: &owl {plan: bird, trunk: 0 0 .56 .84 .72 .88, arm: .37 0 .82 .58 .34, leg: .15 .04 .2 .17 .07, head_at: 0 .03 1.04 1.05}
  face: .17 .02 1.15 -.1 0
  trim: |
    ball 0 .16 .52 .6 .48 .6 light
    ball -.12 .385 .54 .08 .04 .06 main row=3,.12,0,0
  head: |
    ball 0 0 0 .84 .7 .64 main
    ball .17 .24 .02 .38 .22 .38 light pair
    spike 0 .36 -.02 0 .42 -.2 .11 orange
    spike .24 0 .18 .42 0 .5 .24 .16 dark pair
bird:
  en: bird robin sparrow songbird parrot crow raven dove pigeon seagull gull
  de: vogel vögel vögelchen spatz papagei rabe krähe taube möwe amsel
  role: character
  color: 4D9BE0
  build: {plan: fowl, trunk: 0 0 .42 .5 .66 .5, arm: .22 .12 .48 .44 .2, leg: .08 0 .22 .2 .035, head_at: .18 .02 .72 .58}
  body: blob -.15 0 .4 -.62 0 .62 .2 .1 dark
  trim: ball .1 .04 .38 .5 .42 .38 light
  head: |
    use face
    blob 0 0 .28 -.14 0 .56 .12 dark
    use beak
duck:
  en: duck duckling goose geese swan chick
  de: ente entchen entlein gans gänse schwan schwäne küken
  role: character
  color: F9D648
  build: {plan: fowl, trunk: 0 0 .46 .64 .9 .58, arm: .28 .18 .52 .52 .24, leg: .13 0 .22 .19 .06, head_at: .28 .02 .92 .66}
  tints: arms=pale
  body: spike -.28 0 .5 -.64 0 .78 .34 main
  face: .18 .075 1.1 -.14 0
  head: |
    ball 0 0 .02 .8 .76 .8 main
    ball 0 .4 -.11 .32 .44 .15 orange turn=-12,0,0
    ball 0 .35 -.18 .25 .34 .11 D9782A turn=-20,0,0
chicken:
  en: chicken hen rooster
  de: huhn hühner henne hahn
  role: character
  color: white
  build: {plan: fowl, trunk: 0 0 .56 .66 .85 .66, arm: .29 .18 .6 .5 .25, leg: .11 0 .28 .25 .05, head_at: .24 .02 1.02 .6}
  tints: arms=cream
  body: |
    blob -.2 0 .5 -.6 0 1 .28 .16 wood
    blob -.2 0 .45 -.7 0 .75 .24 .14 main
  head: |
    use face
    use beak
    ball 0 .32 -.27 .14 .12 .24 red
    ball 0 -.17 .42 .14 .22 .34 red row=3,0,.17,0
penguin:
  en: penguin
  de: pinguin
  role: character
  home: snow
  color: 2C3346
  build: *owl
  tints: arms=main
  face: .14 .01 .9 -.1 0
  trim: ball 0 .13 .53 .64 .54 .72 white
  head: |
    ball 0 0 0 .8 .72 .7 main
    ball .125 .17 0 .42 .4 .5 white pair
    use beak
dragon:
  en: dragon
  de: drache
  role: character
  color: 52B06A
  build: *cub
  scale: 1.25
  face: .17 .09 1 -.18 .9
  body: |
    spike 0 -.15 .48 -.6 -.95 .3 .36 main
    spike -.2 -.42 .52 -.22 -.45 .74 .14 orange row=3,-.11,-.15,-.06
    spike .42 -.3 .5 .98 -.4 1.16 .62 .07 orange pair
    rod .15 -.22 .85 .98 -.39 1.15 .06 dark pair
  trim: use belly 0 0 0 1 yellow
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
  build: {plan: four_legged, trunk: 0 0 .92 .98 1.7 .98, arm: .24 .47 .76 .63 .28, leg: .24 -.47 .76 .63 .28, head_at: .95 .08 2.15 .76}
  face: .17 .12 1 -.16 1.2
  body: |
    blob .4 0 .7 1 .08 2.3 .44 main
    spike -.5 0 .95 -1.75 0 .5 .6 main
    spike -.45 0 1.2 -.5 0 1.58 .3 .12 orange row=3,.3,0,.04
    spike -.9 0 .95 -1 0 1.26 .24 .1 orange
  head: |
    use face
    ball 0 .24 -.13 .62 .5 .36 main
fish:
  en: fish goldfish clownfish
  de: fisch goldfisch fischlein
  role: air
  home: underwater
  color: F5882F
  build: {plan: swimmer, trunk: 0 0 .45 .42 1.05 .72, head_at: .24 .02 .46 .66}
  face: .17 .08 1.2 -.15 .9
  body: |
    ball 0 0 .45 1.05 .42 .72 main
    ball -.08 0 .45 .18 .44 .73 white
    spike -.82 0 .45 -.3 0 .45 .66 .1 main
    blob .15 0 .72 -.3 0 .9 .26 .06 dark
  head: ball 0 0 0 .8 .72 .86 main
whale:
  en: whale dolphin shark
  de: wal delfin hai
  role: character
  home: sea
  color: 4478B8
  build: {plan: swimmer, trunk: 0 .2 .62 1.35 2.2 1.25, head_at: .68 .12 .68 1.6}
  face: .19 .06 .65 -.1 .9
  body: |
    ball .2 0 .62 2.2 1.35 1.25 main
    ball .36 .12 .38 1.8 1.15 .72 light
    blob -.3 0 .35 -1.6 0 1.05 .56 main
    blob -1.45 0 .95 -2 0 1.15 .3 .14 main
    blob -1.45 0 .92 -1.4 0 1.55 .3 .14 main
    blob .15 .6 .5 -.35 .85 .18 .3 .14 dark
    rod .45 0 1.2 .45 0 1.7 .09 glass
    ball .25 0 1.72 .24 .2 .18 glass row=3,.2,0,0
  head: ball 0 0 0 .82 .76 .72 main
crab:
  en: crab lobster
  de: krabbe krebs hummer
  role: character
  home: beach
  color: E8553E
  build: {plan: squat, trunk: 0 0 .32 .86 .6 .44, head_at: 0 .04 .38 .8}
  face: .17 .29 1 -.04 1.1
  body: |
    ball 0 0 .32 .86 .6 .44 main
    rod .3 .12 .26 .62 .18 .02 .07 main pair row=3,0,-.16,0
    rod .34 .1 .38 .58 .15 .64 .09 main pair
    blob .56 .15 .56 .72 .15 .98 .2 main pair
    blob .58 .15 .6 .46 .15 .92 .13 main pair
  head: |
    ball 0 0 -.06 .9 .72 .52 main
    ball .17 .14 .28 .3 .26 .42 main pair
octopus:
  en: octopus squid jellyfish
  de: krake oktopus tintenfisch qualle
  role: character
  home: underwater
  color: B56CCB
  build: {plan: squat, trunk: 0 0 .4 .8 .8 .5, head_at: 0 0 .82 1.3}
  body: |
    blob .1 0 .55 .75 0 .04 .24 main ring=8
    blob .58 0 .08 .98 0 .26 .16 pale ring=8
  head: |
    use face
    ball 0 -.03 .12 .8 .68 .74 main
butterfly:
  en: butterfly moth
  de: schmetterling falter
  role: air
  color: F08AB8
  build: {plan: squat, trunk: 0 0 .35 .1 .1 .5, head_at: 0 .02 .68 .28}
  body: |
    blob 0 0 .08 0 0 .62 .1 slate
    blob .02 0 .38 .52 0 .8 .36 .05 main pair
    blob .02 0 .36 .38 0 0 .26 .05 pale pair
    ball .31 .02 .63 .14 .04 .14 yellow pair
  head: |
    use face 0 0 0 1 cream
    rod .1 0 .3 .4 0 .95 .05 slate pair
bee:
  en: bee bumblebee wasp
  de: biene hummel wespe
  role: air
  color: yellow
  build: {plan: swimmer, trunk: 0 0 .25 .46 .68 .48, head_at: .32 .05 .3 .46}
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
  build: {plan: crawler, trunk: 0 0 .25 .7 .85 .45, head_at: .42 .12 .24 .48}
  body: |
    dome 0 0 .08 .85 .7 .85 main
    ball .27 0 .3 .15 .15 .1 ink ring=7 turn=0,52,0
    ball 0 0 .48 .15 .15 .07 ink
    rod -.2 .25 .12 -.22 .42 0 .04 ink row=3,.2,0,0
  head: |
    ball 0 0 0 .8 .72 .7 38323A
    rod .12 0 .3 .28 0 .75 .05 ink pair
