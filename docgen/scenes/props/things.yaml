table:
  en: table
  de: tisch
  home: room
  color: wood
  seat: 0 0 .92
  body: use table
desk:
  en: desk workstation
  de: schreibtisch arbeitsplatz
  home: room
  color: D9B382
  seat: 0 0 .92
  body: |
    use table
    box .68 0 .48 .62 .98 .66 white
    box .68 .5 .34 .22 .04 .04 slate rows=2,0,0,.28
chair:
  en: chair stool seat
  de: stuhl stühle hocker
  home: room
  color: D9704A
  seat: 0 .05 .55
  body: |
    box 0 0 .5 .72 .7 .1 main
    box .29 .28 .23 .08 .08 .46 wood pair
    box .29 -.3 .6 .08 .08 1.2 wood pair
    box 0 -.28 1.04 .7 .08 .32 main
sofa:
  en: sofa couch settee
  de: sofa couch
  home: room
  color: 4F9C9A
  seat: 0 .1 .6
  body: |
    box 0 0 .26 2.2 .95 .32 dark
    box .46 .08 .5 .9 .82 .2 main pair
    box 0 -.38 .78 2.1 .26 .8 main
    box 1.06 0 .52 .28 .98 .6 main pair
    ball -.68 -.14 .8 .45 .2 .42 yellow
    can .95 .35 .05 .1 .1 .1 bark pair rows=2,0,-.7,0
bed:
  en: bed
  de: bett bettchen
  home: room
  color: 6C93D6
  seat: -.25 0 .6
  body: |
    box 0 0 .24 2.3 1.25 .2 wood
    box 0 0 .42 2.2 1.2 .22 white
    box .32 0 .44 1.55 1.27 .28 main
    ball -.78 0 .6 .5 .85 .24 white
    box -1.15 0 .55 .12 1.3 1.1 wood
    box 1.15 0 .36 .12 1.3 .72 wood
bench:
  en: bench
  de: bank parkbank
  color: wood
  seat: 0 .05 .55
  body: |
    box 0 0 .48 2 .62 .09 main
    box 0 -.3 .74 2 .07 .16 main rows=2,0,0,.24
    box .82 .22 .22 .09 .09 .44 slate pair
    box .82 -.35 .53 .09 .07 1.06 slate pair
bookshelf:
  en: bookshelf bookcase library
  de: bücherregal bibliothek
  role: scenery
  home: room
  color: wood
  body: |
    box 0 -.2 1.05 1.6 .06 2.1 dark
    box .8 0 1.05 .08 .48 2.1 main pair
    box 0 0 .05 1.6 .48 .08 main rows=4,0,0,.67
    box -.62 0 .34 .16 .34 .5 red row=3,.46,0,0 rows=2,0,0,1.34
    box -.44 0 .31 .15 .34 .44 blue row=3,.46,0,0 rows=3,0,0,.67
    box -.62 0 1.01 .16 .34 .5 yellow row=3,.46,0,0
window:
  en: window
  de: fenster
  role: air
  home: room
  color: glass
  body: |
    box 0 0 .7 1.5 .08 1.4 white
    box 0 .03 .7 1.32 .08 1.22 main
    box 0 .06 .7 .06 .08 1.22 white
    box 0 .06 .55 1.32 .08 .06 white
    rod .74 .12 0 .74 .12 1.48 .14 E58C7C pair row=3,.1,0,0
    rod -1.1 .12 1.5 1.1 .12 1.5 .06 bark
lamp:
  en: lamp
  de: lampe stehlampe
  home: room
  color: lamp
  body: |
    dome 0 0 0 .45 .45 .2 slate
    rod 0 0 0 0 0 .8 .05 slate
    dome 0 0 .72 .66 .66 .8 main glow
lantern:
  en: lantern candle
  de: laterne kerze lampion
  color: slate
  body: |
    can 0 0 .04 .4 .4 .08 main
    can 0 0 .28 .3 .3 .4 lamp glow
    rod .16 .05 .05 .16 .05 .5 .03 main ring=4
    cone 0 0 .57 .46 .46 .2 main
    use hoop 0 0 .72 .09
light_bulb:
  en: bulb light_bulb lightbulb idea
  de: glühbirne idee
  color: FFE27A
  body: |
    can 0 0 .17 .36 .36 .34 steel
    cone 0 0 .42 .66 .66 .6 main turn=180,0,0 glow
    ball 0 0 .95 .86 .86 .86 main glow
laptop:
  en: laptop notebook
  de: laptop notebook
  home: room
  color: steel
  body: |
    box 0 .05 .025 .95 .62 .05 main
    box 0 .02 .05 .8 .3 .02 slate
    box 0 -.31 .35 .95 .04 .64 main turn=10,0,0
    box 0 -.29 .355 .85 .03 .54 7CC4F0 turn=10,0,0 glow
computer:
  en: computer monitor screen television tv
  de: computer rechner bildschirm monitor fernseher
  home: room
  color: slate
  body: |
    can 0 -.1 .02 .45 .32 .04 steel
    box 0 -.12 .2 .1 .05 .36 steel
    box 0 -.08 .62 1.1 .06 .7 main
    box 0 -.055 .63 1 .03 .58 7CC4F0 glow
    box 0 .3 .02 .8 .24 .04 white
phone:
  en: phone smartphone tablet
  de: handy telefon smartphone tablet
  home: room
  color: slate
  body: |
    box 0 0 .4 .44 .06 .8 main
    box 0 .022 .41 .38 .03 .68 7CC4F0 glow
    box -.09 .04 .3 .11 .02 .11 white row=2,.18,0,0 rows=3,0,0,.16
server:
  en: server database data_centre data_center
  de: server datenbank rechenzentrum
  home: room
  color: 39404E
  body: |
    box 0 0 .9 .9 .8 1.8 main
    box 0 .4 .3 .76 .04 .24 slate rows=5,0,0,.31
    ball .25 .43 .3 .07 .03 .07 7CF09A rows=5,0,0,.31 glow
bar_chart:
  en: chart graph bar_chart growth statistics revenue sales
  de: diagramm balkendiagramm wachstum statistik umsatz
  color: blue
  body: |
    box 0 0 .04 1.9 .7 .08 white
    box -.66 0 .28 .34 .36 .4 light
    box -.22 0 .44 .34 .36 .72 pale
    box .22 0 .6 .34 .36 1.04 main
    box .66 0 .82 .34 .36 1.48 orange
whiteboard:
  en: whiteboard board flipchart presentation blackboard
  de: tafel whiteboard flipchart präsentation
  home: room
  color: white
  body: |
    rod .7 0 0 .62 -.05 1 .06 steel pair
    box 0 -.04 1.4 1.8 .06 1.2 steel
    box 0 -.02 1.4 1.7 .06 1.1 main
    box -.45 .02 1.15 .24 .02 .3 blue
    box 0 .02 1.27 .24 .02 .54 leaf
    box .45 .02 1.4 .24 .02 .8 orange
coins:
  en: coin money cash savings gold
  de: münze geld ersparnis
  color: gold
  body: |
    can -.28 0 .05 .5 .5 .09 main rows=4,.008,0,.1 shine
    can .26 -.1 .05 .5 .5 .09 main rows=7,-.006,0,.1 shine
    can .05 .36 .25 .5 .5 .08 pale turn=100,0,0 shine
trophy:
  en: trophy award prize
  de: pokal trophäe preis
  color: gold
  body: |
    box 0 0 .08 .5 .4 .16 slate
    cone 0 0 .36 .3 .3 .42 main shine
    dome 0 0 1 .62 .62 1.1 main turn=180,0,0 shine
    use hoop .33 0 .8 .14 pair
gear:
  en: gear cog cogwheel
  de: zahnrad zahnräder
  color: steel
  body: |
    can 0 0 .6 .92 .92 .22 main turn=90,0,0
    box 0 0 1.09 .2 .21 .22 main wheel=8,.6
    can 0 0 .6 .34 .34 .25 slate turn=90,0,0
clock:
  en: clock alarm_clock
  de: uhr wecker
  home: room
  color: red
  body: |
    can 0 0 .45 .76 .76 .26 main turn=90,0,0
    can 0 .02 .45 .64 .64 .26 white turn=90,0,0
    ball 0 .15 .72 .035 .02 .035 ink wheel=12,.45
    rod 0 .16 .45 0 .16 .68 .03 ink
    rod 0 .16 .45 .15 .16 .38 .035 ink
    dome .24 0 .8 .28 .28 .26 gold pair turn=0,32,0
    rod .18 0 .16 .28 0 0 .06 slate pair
book:
  en: book
  de: buch bücher
  home: room
  color: red
  body: |
    box 0 0 .07 .8 .56 .14 blue
    box .02 .02 .07 .78 .54 .09 white
    box 0 0 .21 .72 .52 .14 leaf
    box .02 .02 .21 .7 .5 .09 white
    box 0 0 .6 .5 .13 .64 main
    box .02 0 .6 .48 .09 .65 white
    box 0 .065 .7 .3 .01 .12 cream
cup:
  en: cup mug coffee tea
  de: tasse becher kaffee tee
  home: room
  color: 4F9CD6
  body: |
    can 0 0 .015 .62 .62 .03 white
    can 0 0 .22 .4 .4 .4 main shine
    can 0 0 .42 .33 .33 .012 5A3622
    use handle .23 0 .23 .22
teapot:
  en: teapot kettle pot
  de: teekanne kanne
  home: room
  color: E58C7C
  body: |
    ball 0 0 .29 .7 .66 .58 main shine
    dome 0 0 .53 .36 .36 .18 light
    ball 0 0 .65 .1 .1 .1 main
    spike .25 0 .22 .62 0 .6 .22 main
    use handle -.38 0 .32 .3
cake:
  en: cake birthday_cake cupcake
  de: kuchen torte geburtstagskuchen
  color: F4A6BC
  body: |
    can 0 0 .02 1.05 1.05 .04 white
    can 0 0 .2 .86 .86 .32 main
    can 0 0 .47 .6 .6 .24 cream
    ball .37 0 .37 .11 .11 .11 white ring=12
    rod -.15 0 .58 -.15 0 .8 .04 blue row=3,.15,0,0
    ball -.15 0 .86 .06 .06 .11 lamp row=3,.15,0,0 glow
apple:
  en: apple tomato
  de: apfel äpfel tomate
  color: red
  body: |
    ball .05 0 .21 .38 .42 .42 main pair shine
    rod 0 0 .38 .02 0 .52 .03 bark
    blob .02 0 .46 .2 0 .54 .09 .03 leaf
carrot:
  en: carrot
  de: karotte möhre
  color: orange
  body: |
    spike .2 0 .2 -.5 .1 .04 .24 main
    ball .2 0 .2 .2 .24 .24 main
    blob .25 0 .22 .52 0 .5 .1 leaf
    blob .25 0 .22 .62 0 .32 .1 leaf
pumpkin:
  en: pumpkin
  de: kürbis
  color: orange
  body: |
    ball .18 0 .3 .46 .4 .6 main ring=8
    rod 0 0 .52 .05 0 .74 .09 pine
cheese:
  en: cheese
  de: käse
  color: yellow
  body: |
    roof 0 0 .18 .66 .36 .8 main turn=90,0,-70
    ball -.2 .22 .2 .12 .1 .12 D9A62A row=2,.25,.03,-.05
honey:
  en: honey jar honey_pot jam tin
  de: honig honigtopf marmelade
  color: E9A62E
  body: |
    ball 0 0 .27 .56 .56 .54 main shine
    can 0 0 .52 .42 .42 .1 red
    ball 0 .24 .27 .3 .1 .22 cream
basket:
  en: basket picnic
  de: korb körbe picknick
  color: D2A064
  seat: 0 0 .42
  body: |
    can 0 0 .19 .8 .6 .38 main
    can 0 0 .1 .82 .62 .03 dark rows=3,0,0,.13
    use hoop 0 0 .42 .37
    ball .13 .08 .42 .24 .24 .24 red pair
ball:
  en: ball football
  de: ball bälle fußball
  color: red
  body: |
    ball 0 0 .28 .56 .56 .56 main shine
    ball 0 0 .28 .3 .57 .57 white turn=0,30,0 shine
balloon:
  en: balloon
  de: ballon luftballon
  role: air
  color: red
  body: |
    ball 0 0 1.1 .56 .56 .68 main shine
    cone 0 0 .76 .1 .1 .1 main
    rod 0 0 .75 .06 0 0 .022 slate
kite:
  en: kite
  de: papierdrachen flugdrachen
  role: air
  color: red
  body: |
    use kite 0 0 .5 1
    rod 0 0 .5 -.35 0 0 .015 white
umbrella:
  en: umbrella parasol
  de: schirm regenschirm sonnenschirm
  color: red
  body: |
    rod 0 0 0 0 0 2.3 .05 wood
    use canopy 0 0 2.2 1.1
closed_umbrella:
  en: closed_umbrella folded_umbrella furled_umbrella rolled_umbrella
  de: stockschirm
  color: red
  body: |
    rod 0 0 0 0 0 1.5 .04 bark
    spike 0 0 1.22 0 0 .06 .3 main
    blob .11 0 1.3 .01 0 .2 .13 main ring=6
    can 0 0 .86 .29 .29 .06 dark
    use crook 0 0 1.74 1.1 turn=180,0,0
gift:
  en: gift present
  de: geschenk
  color: 4F9CD6
  body: |
    box 0 0 .27 .6 .6 .54 main
    box 0 0 .275 .12 .62 .55 yellow ring=4
    blob 0 0 .54 .24 0 .74 .16 .1 yellow pair
parcel:
  en: parcel box package crate cargo
  de: paket kiste karton schachtel
  color: CFA068
  seat: 0 0 .65
  body: |
    box 0 0 .32 .8 .7 .64 main
    box 0 0 .33 .14 .715 .64 light
    box .24 .35 .2 .2 .01 .14 white
treasure:
  en: treasure chest treasure_chest
  de: schatz schatztruhe truhe
  color: bark
  body: |
    box 0 0 .24 .95 .6 .48 main
    box 0 -.36 .72 .95 .12 .55 main turn=14,0,0
    box .32 0 .24 .08 .62 .5 gold pair
    ball 0 0 .48 .82 .5 .28 FFD35A glow
suitcase:
  en: suitcase briefcase bag luggage
  de: koffer aktentasche tasche
  color: 9A5A36
  body: |
    box 0 0 .3 .85 .26 .6 main
    use hoop 0 0 .6 .14 dark
    box .24 0 .3 .06 .28 .62 gold pair
