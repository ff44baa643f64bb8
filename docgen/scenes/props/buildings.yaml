house:
  en: house home cottage cabin hut
  de: haus häuser häuschen hütte zuhause
  role: scenery
  color: F3DFB8
  scale: 1.45
  body: |
    box 0 0 .85 2.4 1.9 1.7 main
    roof 0 0 2.22 2.4 1.88 1.05 main
    box .68 0 2.22 1.9 2.2 .15 C9523E pair turn=0,41,0
    box .72 -.2 2.65 .34 .34 .8 A8604A
    use door 0 .95 0 1.3 bark
    use window .81 .95 .98 .44 pair
    can 0 .95 2.05 .36 .36 .06 lamp turn=90,0,0 glow
barn:
  en: barn farm stable
  de: scheune bauernhof stall
  role: scenery
  color: C2453A
  body: |
    box 0 0 .9 2.8 2.1 1.8 main
    roof 0 0 2.3 2.8 2.08 1 main
    box .78 0 2.3 2 2.35 .14 slate pair turn=0,35.5,0
    box 0 1.05 .68 1.4 .06 1.36 white
    box 0 1.07 .64 1.22 .06 1.22 dark
    rod -.58 1.11 .06 .58 1.11 1.22 .08 white pair
    use window 0 1.05 2.02 .4
    can 1.95 -.2 1.3 1 1 2.6 steel
    dome 1.95 -.2 2.6 1.04 1.04 .9 slate
castle:
  en: castle palace fortress
  de: burg schloss schlösser palast festung
  role: scenery
  color: CFC8C2
  body: |
    box 0 0 .85 2.8 1.2 1.7 main
    box -.8 .5 1.82 .24 .2 .26 main row=5,.4,0,0
    use tower 1.5 .3 0 .95 pair
    use tower 0 -.5 0 1.25
    use door 0 .6 0 1.15 bark
tower:
  en: tower
  de: turm türme
  role: scenery
  color: CFC8C2
  body: |
    use tower 0 0 0 1.1
    use door 0 .46 0 .7 bark
lighthouse:
  en: lighthouse
  de: leuchtturm leuchttürme
  role: scenery
  home: beach
  color: red
  body: |
    dome 0 0 0 2.2 1.9 .8 stone
    can 0 0 .7 1.12 1.12 .8 white
    can 0 0 1.4 1.02 1.02 .6 main
    can 0 0 2 .92 .92 .6 white
    can 0 0 2.6 .82 .82 .6 main
    can 0 0 2.95 1.15 1.15 .1 slate
    can 0 0 3.25 .6 .6 .5 lamp glow
    cone 0 0 3.75 .92 .92 .5 main
    use door 0 .54 .3 .55 navy
windmill:
  en: windmill mill
  de: windmühle mühle
  role: scenery
  color: cream
  body: |
    can 0 0 1.1 1.35 1.35 2.2 main
    cone 0 0 2.65 1.6 1.6 .9 C9523E
    use door 0 .65 0 .75 bark
    rod 0 .5 2.35 0 .95 2.35 .2 bark
    box .62 .86 2.97 .38 .05 1.3 white wheel=4,2.35 turn=0,45,0
    rod 0 .9 2.35 1.1 .9 3.45 .07 bark wheel=4,2.35
wind_turbine:
  en: turbine wind_turbine wind_farm
  de: windrad windräder windkraftanlage windpark
  role: scenery
  color: white
  body: |
    rod 0 0 0 0 0 3 .17 main
    ball 0 .05 3 .3 .6 .3 main
    blob 0 .28 3 .35 .28 4.4 .2 .05 main wheel=3,3
solar_panel:
  en: solar_panel panel solar_farm
  de: solarmodul solaranlage solarpanel
  color: 2B4C94
  body: |
    box .6 0 .3 .08 .08 .6 steel pair
    box 0 0 .7 1.8 1.15 .06 white turn=-42,0,0
    box -.56 -.17 .89 .52 .5 .04 main turn=-42,0,0 row=3,.56,0,0 rows=2,0,.4,-.36 shine
office_block:
  en: building skyscraper office_building office_block headquarters hotel bank apartment hospital
  de: gebäude hochhaus hochhäuser bürogebäude hotel krankenhaus
  role: scenery
  home: town
  color: 8FA9C4
  body: |
    box 0 0 1.9 1.9 1.6 3.8 main
    box 0 0 3.85 2.05 1.75 .14 dark
    box -.55 .8 1.2 .36 .05 .4 FFE9AE row=3,.55,0,0 rows=4,0,0,.66 glow
    box 0 .8 .36 .7 .08 .72 navy
shop:
  en: shop store bakery cafe café market restaurant school
  de: laden geschäft bäckerei café markt schule
  role: scenery
  home: town
  color: F0CFA0
  scale: 1.45
  body: |
    box 0 0 1.1 2.7 1.7 2.2 main
    box 0 0 2.24 2.85 1.85 .14 dark
    box -1.1 1.08 1.52 .37 .7 .07 red turn=-24,0,0 row=4,.735,0,0
    box -.733 1.08 1.52 .37 .7 .07 white turn=-24,0,0 row=3,.735,0,0
    box -.42 .85 .8 1.35 .06 .8 lamp glow
    use door .8 .85 0 1.2 blue
    box 0 .86 1.95 1.4 .06 .28 white
factory:
  en: factory warehouse workshop depot
  de: fabrik werk lagerhalle werkstatt lager
  role: scenery
  home: town
  color: C47A5A
  body: |
    box 0 0 .75 3.3 1.8 1.5 main
    roof -1.1 0 1.8 1.1 1.8 .6 slate row=3,1.1,0,0
    can 1.1 -.5 2.1 .42 .42 2.2 white
    can 1.1 -.5 2.85 .44 .44 .25 red
    ball 1.2 -.5 3.45 .5 .45 .4 white row=2,.38,0,.3
    use window -1.15 .9 .9 .45 row=3,.68,0,0
    box 1.05 .9 .52 .75 .06 1.04 steel
tent:
  en: tent camp
  de: zelt
  role: scenery
  color: orange
  body: |
    roof 0 0 .85 2.3 2 1.7 main
    roof 0 .03 .58 .95 2 1.16 3A2A2A
    rod 0 1 1.6 0 1 2.05 .04 bark
    spike 0 1 1.95 .35 1 1.95 .18 .03 red
igloo:
  en: igloo
  de: iglu
  role: scenery
  home: snow
  color: EAF4FB
  body: |
    dome 0 0 0 2.6 2.6 2.9 main
    can 0 0 .45 2.49 2.49 .025 A9C4DC
    can 0 0 .9 2.06 2.06 .025 A9C4DC
    dome 0 1.1 0 1.2 1.2 1.8 main
    dome 0 1.45 0 .75 .56 1.3 navy
bridge:
  en: bridge
  de: brücke
  color: wood
  seat: 0 0 .65
  body: |
    box 0 0 .52 1.2 1.1 .12 main
    box 1.1 0 .29 1.15 1.1 .12 main pair turn=0,24,0
    rod .55 .52 0 .55 .52 1.05 .1 dark pair rows=2,0,-1.04,0
    rod 1.55 .52 0 1.55 .52 .6 .1 dark pair rows=2,0,-1.04,0
    rod -.55 .52 1 .55 .52 1 .07 dark rows=2,0,-1.04,0
    rod .55 .52 1 1.55 .52 .55 .07 dark pair rows=2,0,-1.04,0
fence:
  en: fence gate
  de: zaun zäune gartenzaun
  color: white
  body: |
    box -1 0 .36 .17 .06 .72 main row=6,.4,0,0
    roof -1 0 .78 .17 .06 .13 main row=6,.4,0,0
    box 0 -.05 .22 2.3 .05 .09 main rows=2,0,0,.32
street_lamp:
  en: streetlight street_lamp lamppost
  de: straßenlaterne
  home: town
  color: slate
  body: |
    cone 0 0 .2 .36 .36 .4 main
    rod 0 0 0 0 0 2 .08 main
    ball 0 0 2.14 .36 .36 .38 lamp glow
    cone 0 0 2.38 .5 .5 .22 main
