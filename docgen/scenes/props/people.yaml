man:
  en: man men father dad person people customer visitor friend driver teacher
  de: mann männer vater papa person mensch leute kunde freund lehrer
  role: character
  color: 4A90C8
  head_at: 0 .02 1.62 .86
  body: use shirt 0 0 0 1.16
  head: |
    use human
    use short_hair 0 0 0 1 hair
woman:
  en: woman women mother mum mom lady
  de: frau mutter mama dame lehrerin kundin freundin
  role: character
  color: D9607A
  head_at: 0 .02 1.6 .84
  body: use dress 0 0 0 1.14
  head: |
    use human
    use short_hair 0 0 0 1 hair
    ball 0 -.14 -.14 .96 .6 .98 hair
boy:
  en: boy child children kid son pupil student baby
  de: junge bub kind sohn schüler baby
  role: character
  color: E8A23A
  head_at: 0 .02 1.2 .84
  body: use shirt 0 0 0 .8
  head: |
    use human
    use short_hair 0 0 0 1 8A5630
girl:
  en: girl daughter sister
  de: mädchen tochter schwester
  role: character
  color: E0567C
  head_at: 0 .02 1.2 .84
  body: use dress 0 0 0 .8
  head: |
    use human
    use short_hair 0 0 0 1 B8642E
    blob .38 -.05 .16 .64 -.05 -.36 .26 B8642E pair
    ball .43 0 .12 .14 .14 .14 yellow pair
grandmother:
  en: grandmother grandma granny
  de: großmutter oma
  role: character
  color: 8E79B8
  head_at: 0 .02 1.5 .84
  body: use dress 0 0 0 1.06
  head: |
    use human
    use short_hair 0 0 0 1 DAD8DC
    ball 0 -.06 .48 .36 .36 .3 DAD8DC
colleague:
  en: colleague businessman manager employee boss team staff executive analyst
  de: kollege mitarbeiter chef manager team geschäftsmann
  role: character
  home: room
  color: 3B4A6B
  head_at: 0 .02 1.62 .86
  body: |
    use shirt 0 0 0 1.16
    ball 0 .17 1.12 .26 .16 .36 white
    blob 0 .245 1.26 0 .26 .82 .09 .04 red
  head: |
    use human
    use short_hair 0 0 0 1 33282A
worker:
  en: worker builder engineer mechanic technician
  de: arbeiter bauarbeiter ingenieur techniker handwerker
  role: character
  color: orange
  head_at: 0 .02 1.62 .86
  body: |
    use shirt 0 0 0 1.16
    can 0 0 .86 .645 .505 .09 white
  head: |
    use human
    dome 0 0 .17 .84 .78 .66 yellow shine
    can 0 .06 .18 .92 .94 .05 yellow
farmer:
  en: farmer gardener
  de: bauer bäuerin gärtner
  role: character
  color: C8503E
  head_at: 0 .02 1.62 .86
  body: |
    use shirt 0 0 0 1.16
    box 0 .21 .88 .36 .12 .5 navy
  head: |
    use human
    can 0 0 .22 1.3 1.2 .05 E5C878
    dome 0 0 .22 .7 .66 .64 E5C878
doctor:
  en: doctor nurse scientist
  de: arzt ärztin ärzte doktor wissenschaftler
  role: character
  home: room
  color: white
  head_at: 0 .02 1.62 .86
  body: |
    use shirt 0 0 0 1.16
    can 0 0 .62 .64 .5 .36 main
    box 0 .245 .98 .24 .03 .07 red
    box 0 .245 .98 .07 .03 .24 red
  head: |
    use human
    use short_hair 0 0 0 1 33282A
cook:
  en: cook chef baker
  de: koch köchin bäcker
  role: character
  home: room
  color: white
  head_at: 0 .02 1.62 .86
  body: |
    use shirt 0 0 0 1.16
    ball 0 .24 .76 .06 .04 .06 ink row=3,0,0,.15
  head: |
    use human
    can 0 0 .38 .62 .58 .36 white
    ball .18 0 .64 .44 .44 .36 white ring=5
wizard:
  en: wizard magician witch sorcerer
  de: zauberer hexe magier
  role: character
  color: 5B4BB0
  head_at: 0 .02 1.5 .86
  body: |
    cone 0 0 .85 1 .84 1.7 main
    use arms 0 0 .06 1.05
    rod .52 .14 0 .52 .14 1.7 .05 bark
    ball .52 .14 1.76 .2 .2 .2 9FE6F5 glow
  head: |
    use human
    spike 0 .22 -.16 0 .4 -.85 .52 .3 white
    can 0 0 .22 1.2 1.12 .05 main
    cone 0 0 .72 .72 .68 1 main
princess:
  en: princess queen fairy
  de: prinzessin königin fee
  role: character
  color: EE8FBE
  head_at: 0 .02 1.42 .84
  body: |
    dome 0 0 0 1.1 .95 1.7 main
    use dress
  head: |
    use human
    use short_hair 0 0 0 1 EFC55C
    ball 0 -.14 -.18 .96 .6 1.05 EFC55C
    can 0 0 .43 .42 .42 .1 gold shine
    cone .17 0 .56 .11 .11 .18 gold ring=6 shine
knight:
  en: knight
  de: ritter
  role: character
  color: steel
  head_at: 0 .02 1.56 .86
  body: |
    use shirt 0 0 0 1.12
    ball -.45 .26 .78 .5 .12 .64 red
    ball -.45 .32 .78 .14 .08 .14 gold
    spike .47 .16 .8 .56 .16 1.75 .13 .04 white shine
    box .47 .16 .8 .3 .06 .05 gold
  head: |
    use human
    ball 0 -.1 .06 .94 .78 .84 main shine
    box 0 .26 .22 .62 .16 .1 slate
    blob 0 0 .42 -.3 -.1 .8 .2 red
astronaut:
  en: astronaut spaceman
  de: astronaut raumfahrer
  role: character
  home: space
  color: white
  head_at: 0 .02 1.48 .95
  body: |
    use legs 0 0 0 1.1
    ball 0 0 .86 .7 .56 .78 main
    blob .24 0 1.14 .55 .08 .6 .25 main pair
    ball .54 .09 .6 .2 .2 .2 orange pair
    box 0 -.3 .95 .66 .3 .66 steel
    box 0 .27 .9 .28 .06 .2 blue
  head: |
    ball 0 0 0 .92 .86 .86 main
    ball 0 .17 0 .7 .6 .54 27365E shine
    can .45 0 0 .22 .22 .1 orange pair turn=0,90,0
robot:
  en: robot android bot
  de: roboter
  role: character
  color: 9DB7CC
  head_at: 0 0 1.42 1
  body: |
    box 0 0 .74 .76 .54 .66 main
    rod .18 0 .05 .18 0 .45 .17 slate pair
    box .19 .06 .06 .28 .4 .12 dark pair
    rod .38 0 .96 .58 .1 .56 .13 slate pair
    ball .59 .1 .52 .2 .2 .2 orange pair
    box 0 .27 .8 .44 .04 .26 navy
    ball -.12 .29 .8 .08 .05 .08 yellow row=3,.12,0,0
    rod 0 0 1 0 0 1.2 .2 slate
  head: |
    box 0 0 0 .8 .58 .56 main
    box 0 .28 0 .64 .05 .38 navy
    ball .15 .31 .04 .14 .04 .14 8CF0F5 pair glow
    box 0 .31 -.11 .22 .02 .035 8CF0F5 glow
    rod 0 0 .28 0 0 .5 .035 slate
    ball 0 0 .54 .13 .13 .13 red
snowman:
  en: snowman snowmen
  de: schneemann schneemänner
  role: character
  home: snow
  color: white
  head_at: 0 0 1.62 .8
  body: |
    ball 0 0 .46 1.05 1 .92 main
    ball 0 0 1.08 .8 .76 .7 main
    ball 0 .37 .98 .08 .06 .08 ink row=2,0,0,.17
    rod .34 0 1.15 .88 0 1.45 .045 bark pair
  head: |
    use face
    spike 0 .3 -.04 .1 .75 -.06 .14 orange
    can 0 0 .3 .8 .76 .05 ink
    can 0 0 .5 .5 .48 .4 ink

scarf:
  en: scarf scarves
  de: schal halstuch
  role: worn
  color: red
  body: |
    ball 0 0 -.34 .76 .7 .2 main
    blob .17 .3 -.3 .27 .36 -.78 .17 .08 main
hat:
  en: hat cap beanie
  de: hut hüte mütze kappe zylinder
  role: worn
  color: 3F6FB8
  body: |
    can 0 .02 .29 .78 .74 .05 main
    can 0 .02 .44 .46 .44 .3 main
    can 0 .02 .35 .48 .46 .08 light
glasses:
  en: glasses spectacles
  de: brille
  role: worn
  color: 3A3038
  body: |
    use hoop .17 .4 .05 .125 pair
    rod -.06 .4 .07 .06 .4 .07 .025 main
crown:
  en: crown tiara
  de: krone
  role: worn
  color: gold
  body: |
    can 0 0 .37 .46 .44 .14 main shine
    cone .18 0 .53 .13 .13 .2 main ring=6 shine
bow:
  en: bow bow_tie tie ribbon
  de: fliege schleife krawatte
  role: worn
  color: red
  body: |
    spike .22 .32 -.37 0 .34 -.37 .2 .08 main pair
    ball 0 .35 -.37 .08 .08 .08 dark
