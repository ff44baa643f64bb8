man:
  en: man men father dad person people customer visitor friend driver teacher
  de: mann männer vater papa person mensch leute kunde freund lehrer
  role: character
  color: 4A90C8
  build: &adult {plan: person, trunk: 0 0 1.36 .58 .41 .86, arm: .262 0 1.6 .66 .165, leg: .14 0 1.03 .95 .2, head_at: 0 .02 2.04 .72}
  hair: short hair
  wears: sweater
woman:
  en: woman women mother mum mom lady
  de: frau mutter mama dame lehrerin kundin freundin
  role: character
  color: D9607A
  build: *adult
  scale: .97
  hair: long hair
  wears: dress
boy:
  en: boy child children kid son pupil student baby
  de: junge bub kind sohn schüler baby
  role: character
  color: E8A23A
  build: &child {plan: person, trunk: 0 0 .77 .43 .34 .56, arm: .215 0 .93 .49 .13, leg: .105 0 .56 .49 .155, head_at: 0 .02 1.31 .78}
  hair: short 8A5630
girl:
  en: girl daughter sister
  de: mädchen tochter schwester
  role: character
  color: E0567C
  build: *child
  hair: braids B8642E
  wears: dress
grandmother:
  en: grandmother grandma granny
  de: großmutter oma
  role: character
  color: 8E79B8
  build: *adult
  scale: .93
  hair: bun DAD8DC
  wears: dress
colleague:
  en: colleague businessman manager employee boss team staff executive analyst
  de: kollege mitarbeiter chef manager team geschäftsmann
  role: character
  home: room
  color: 3B4A6B
  build: *adult
  hair: short 33282A
  wears: shirt=white jacket tie=red
worker:
  en: worker builder engineer mechanic technician
  de: arbeiter bauarbeiter ingenieur techniker handwerker
  role: character
  color: orange
  build: *adult
  hair: short hair
  wears: helmet=yellow
  trim: can 0 0 1.31 .64 .46 .08 white
farmer:
  en: farmer gardener
  de: bauer bäuerin gärtner
  role: character
  color: C8503E
  build: *adult
  hair: short hair
  wears: overalls=navy sun_hat=E5C878
doctor:
  en: doctor nurse scientist
  de: arzt ärztin ärzte doktor wissenschaftler
  role: character
  home: room
  color: white
  build: *adult
  hair: short 33282A
  wears: coat
  trim: |
    box .14 .21 1.52 .14 .04 .045 red
    box .14 .21 1.52 .045 .04 .14 red
cook:
  en: cook chef baker
  de: koch köchin bäcker
  role: character
  home: room
  color: white
  build: *adult
  hair: short hair
  wears: coat
  headwear: |
    can 0 0 .42 .66 .62 .36 white
    ball .18 0 .68 .44 .44 .36 white ring=5
wizard:
  en: wizard magician witch sorcerer
  de: zauberer hexe magier
  role: character
  color: 5B4BB0
  build: *adult
  scale: .95
  hair: long white
  wears: robe beard=white
  headwear: |
    can 0 0 .3 1.2 1.12 .05 main
    cone 0 0 .8 .76 .72 1 main
princess:
  en: princess queen fairy
  de: prinzessin königin fee
  role: character
  color: EE8FBE
  build: *adult
  scale: .9
  hair: long EFC55C
  wears: robe crown=gold
knight:
  en: knight
  de: ritter
  role: character
  color: steel
  build: *adult
  wears: sweater trousers gloves=slate boots=slate
  trim: |
    ball 0 .17 1.42 .36 .16 .44 red
    ball 0 .25 1.44 .12 .06 .12 gold
  headwear: |
    ball 0 -.12 .06 .94 .78 .86 main shine
    box 0 .24 .27 .62 .16 .1 slate
    blob 0 0 .42 -.3 -.1 .8 .2 red
astronaut:
  en: astronaut spaceman
  de: astronaut raumfahrer
  role: character
  home: space
  color: white
  build: *adult
  wears: sweater trousers gloves=orange boots=steel
  trim: |
    box 0 -.32 1.42 .6 .3 .62 steel
    box 0 .22 1.4 .28 .06 .2 blue
  headwear: |
    ball 0 -.16 .02 1.08 .86 1 main shine
    use hoop 0 .15 0 .43
    can .52 -.05 0 .22 .22 .1 orange pair turn=0,90,0
robot:
  en: robot android bot
  de: roboter
  role: character
  color: 9DB7CC
  build: {plan: upright, trunk: 0 0 .9 .6 .44 .62, arm: .41 0 1.08 .56 .13, leg: .17 0 .6 .52 .17, head_at: 0 0 1.52 1}
  tints: arms=slate legs=slate hand=orange foot=dark
  face: .15 .04 .8 -.1 .7
  body: rod 0 0 1.1 0 0 1.3 .2 slate
  trim: |
    box 0 0 .9 .72 .5 .62 main
    box 0 .25 .95 .44 .04 .26 navy
    ball -.12 .27 .95 .08 .05 .08 yellow row=3,.12,0,0
  head: |
    box 0 0 0 .8 .58 .56 main
    box 0 .28 0 .64 .05 .38 navy
    rod 0 0 .28 0 0 .5 .035 slate
    ball 0 0 .54 .13 .13 .13 red
snowman:
  en: snowman snowmen
  de: schneemann schneemänner
  role: character
  home: snow
  color: white
  build: {plan: snowman, trunk: 0 0 1.06 .8 .76 .72, arm: .36 0 1.16 .6 .06, head_at: 0 0 1.62 .8}
  tints: arms=bark hand=bark
  face: .17 .08 1 -.19 .9
  wears: top_hat=ink
  body: ball 0 0 .46 1.05 1 .92 main
  trim: ball 0 .37 .98 .08 .06 .08 ink row=2,0,0,.17
  head: |
    use face
    spike 0 .3 -.04 .1 .75 -.06 .14 orange
