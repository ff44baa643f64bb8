car:
  en: car taxi automobile
  de: auto wagen taxi
  home: town
  color: red
  body: |
    box 0 0 .48 2.1 1 .48 main shine
    dome -.1 0 .68 1.5 .98 1.2 main shine
    dome .14 .3 .76 .56 .42 .74 glass row=2,-.5,0,0
    ball .5 0 .86 .26 .7 .4 glass turn=0,-30,0
    use tyre .64 .44 .26 .52 pair rows=2,0,-.88,0
    ball 1.04 .3 .54 .1 .18 .18 lamp rows=2,0,-.6,0 glow
truck:
  en: truck lorry van
  de: lastwagen lkw laster lieferwagen transporter
  home: town
  color: blue
  body: |
    box -.45 0 1.05 1.95 1.15 1.25 white
    box -.45 0 .9 1.96 1.17 .22 main
    box 1 0 .85 .85 1.1 .95 main
    box 1.08 0 1.05 .5 1.13 .36 glass
    box 1.3 0 1.05 .28 .9 .36 glass
    box 0 0 .38 2.85 .9 .16 slate
    use tyre .95 .5 .28 .56 pair rows=2,0,-1,0
    ball 1.43 .36 .6 .08 .16 .16 lamp rows=2,0,-.72,0 glow
bus:
  en: bus tram coach
  de: bus schulbus straßenbahn
  home: town
  color: F7BE32
  body: |
    box 0 0 .92 3.1 1.15 1.3 main
    box -1.15 0 1.15 .44 1.18 .44 glass row=5,.57,0,0
    box 1.5 0 1.12 .14 .95 .52 glass
    box 0 0 .72 3.12 1.17 .07 slate
    use tyre .95 .52 .28 .56 pair rows=2,0,-1.04,0
tractor:
  en: tractor
  de: traktor trecker
  color: 4C9F45
  body: |
    box .4 0 .72 1.35 .7 .52 main
    box -.42 0 1.05 .85 .85 1 main
    box -.42 0 1.25 .62 .88 .42 glass
    box -.42 0 1.6 1.02 1 .09 white
    rod .7 .15 .95 .7 .15 1.45 .09 slate
    use tyre -.5 .52 .52 1.04 rows=2,0,-1.04,0
    use tyre .75 .42 .3 .6 rows=2,0,-.84,0
train:
  en: train locomotive
  de: zug züge eisenbahn lokomotive lok
  color: 2F7F6A
  body: |
    can .85 0 .85 .8 .8 1.35 main turn=0,90,0
    box -.1 0 1.05 .85 .95 1.2 red
    box -.1 0 1.28 .48 .98 .4 lamp glow
    box -.1 0 1.7 1.05 1.1 .1 slate
    cone 1.2 0 1.35 .42 .42 .7 slate turn=180,0,0
    ball 1.1 0 1.92 .38 .34 .3 white row=3,-.38,0,.18
    box -.3 0 .42 3.8 .8 .14 slate
    box -1.5 0 .85 1.35 .9 .72 yellow
    use tyre -1.85 .44 .26 .52 row=5,.76,0,0
bicycle:
  en: bicycle bike
  de: fahrrad fahrräder rad
  color: red
  body: |
    use hoop .58 0 .4 .37 33343C pair
    rod .58 0 .05 .58 0 .75 .015 steel pair
    rod .23 0 .4 .93 0 .4 .015 steel pair
    rod -.58 0 .4 -.05 0 .38 .06 main
    rod -.58 0 .4 -.24 0 .88 .06 main
    rod -.05 0 .38 -.28 0 1 .06 main
    rod -.05 0 .38 .42 0 .9 .06 main
    rod -.24 0 .88 .42 0 .9 .06 main
    rod .58 0 .4 .37 0 1.12 .06 main
    rod .37 -.25 1.12 .37 .25 1.12 .06 slate
    ball -.3 0 1.03 .32 .16 .09 bark
boat:
  en: boat rowboat canoe raft
  de: boot ruderboot kanu floß
  home: sea
  color: C8683C
  seat: 0 0 .45
  body: |
    dome 0 0 .42 2.5 1.2 .84 main turn=180,0,0
    can 0 0 .42 2.58 1.28 .07 white
    can 0 0 .43 2.3 1.02 .07 dark
    rod .55 .45 .6 .95 1 .05 .06 wood
    ball .97 1.02 .06 .2 .3 .1 wood
sailboat:
  en: sailboat sailing_boat yacht sail
  de: segelboot segelschiff jacht
  home: sea
  color: red
  seat: .7 .2 .45
  body: |
    dome 0 0 .42 2.6 1.1 .84 main turn=180,0,0
    can 0 0 .43 2.66 1.16 .07 wood
    rod 0 0 .4 0 0 2.75 .07 bark
    spike -.62 0 .7 -.04 0 2.65 1.2 .06 white
    spike .52 0 .66 .06 0 2.25 .9 .06 cream
    spike 0 0 2.68 .38 0 2.68 .17 .03 main
ship:
  en: ship ferry steamer freighter
  de: schiff fähre dampfer frachter
  home: sea
  color: navy
  body: |
    dome 0 0 .75 3.8 1.4 1.5 main turn=180,0,0
    can 0 0 .76 3.86 1.46 .09 white
    box -.2 0 1.08 2 .85 .6 white
    box -.05 0 1.55 1.2 .7 .4 white
    can -.9 .43 1.1 .18 .18 .04 blue turn=90,0,0 row=5,.36,0,0
    can -.35 0 1.95 .34 .34 .55 red row=2,.55,0,0
    ball -.5 0 2.45 .42 .36 .3 white row=2,-.42,0,.18
airplane:
  en: airplane aeroplane plane jet aircraft
  de: flugzeug flieger
  role: air
  color: red
  body: |
    ball 0 0 .5 2.5 .66 .66 white
    ball 1.1 0 .5 .4 .38 .38 main
    blob .25 0 .5 -.25 1.35 .1 .12 .7 main
    blob .25 0 .5 -.25 -1.35 .9 .12 .7 main
    blob -.85 0 .5 -1.3 0 1.25 .42 .08 main
    ball -1.05 0 .58 .36 1.1 .07 main
    ball -.4 .29 .6 .13 .07 .13 blue row=4,.26,0,0
    ball .78 .08 .66 .4 .36 .2 glass
rocket:
  en: rocket spaceship spacecraft
  de: rakete raumschiff
  home: space
  color: red
  body: |
    ball 0 0 1.45 1 1 2.4 white
    cone 0 0 2.65 .72 .72 .75 main
    can 0 .45 1.7 .48 .48 .12 steel turn=90,0,0
    can 0 .48 1.7 .36 .36 .1 glass turn=90,0,0 shine
    blob .35 0 1.1 .75 0 0 .4 .12 main ring=4
    cone 0 0 .35 .55 .55 .5 slate
hot_air_balloon:
  en: hot_air_balloon air_balloon
  de: heißluftballon
  role: air
  color: red
  body: |
    ball 0 0 1.75 1.6 1.6 1.65 main
    ball 0 0 1.75 1.05 1.64 1.66 cream
    ball 0 0 1.75 .42 1.68 1.67 main
    cone 0 0 .92 1.1 1.1 .75 main turn=180,0,0
    rod .17 .1 .3 .24 .1 .9 .02 bark pair
    box 0 0 .16 .44 .4 .32 wood
