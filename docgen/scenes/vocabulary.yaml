# Words of a prompt other than the names of props. An underscore joins the words of a phrase.
colors:
  DC4639: {en: red scarlet crimson, de: rot}
  F08A2E: {en: orange ginger, de: orange orangefarben}
  F9D648: {en: yellow, de: gelb}
  EDB535: {en: golden, de: golden}
  55AE58: {en: green, de: grün}
  3F7FD0: {en: blue, de: blau}
  3FB8B0: {en: turquoise teal, de: türkis}
  9468C8: {en: purple violet, de: lila violett}
  F29AB8: {en: pink, de: rosa pink}
  94623E: {en: brown, de: braun}
  FAF7F2: {en: white polar, de: weiß weiss schneeweiß}
  9A9CA3: {en: grey gray silver, de: grau silbern}
  3A3740: {en: black, de: schwarz}
sizes:
  "0.62": {en: tiny baby miniature, de: winzig}
  "0.85": {en: small little young, de: klein jung}
  "1.25": {en: big large tall, de: groß gross hoh}
  "1.6": {en: huge giant enormous, de: riesig}
counts:
  "1": {en: one a an, de: ein eine einer einem einen eines}
  "2": {en: two pair couple both, de: zwei beide}
  "3": {en: three some several few, de: drei einige mehrere}
  "4": {en: four, de: vier}
  "5": {en: five many, de: fünf viele}
  "6": {en: six, de: sechs}
  "7": {en: seven, de: sieben}
  "8": {en: eight, de: acht}
relations:
  "on": {en: on onto atop upon on_top_of in inside into aboard riding rides, de: auf in im reitet}
  under: {en: under beneath below underneath, de: unter unterm}
  above: {en: above over, de: über überm}
  behind: {en: behind, de: hinter hinterm}
  before: {en: in_front_of before outside, de: vor vorm}
  beside: {en: beside next_to near by at with and, de: neben bei beim an am mit und}
settings:
  meadow: {en: meadow field garden park grass countryside lawn landscape valley path farmyard yard, de: wiese feld garten park gras landschaft tal weg}
  forest: {en: forest wood woods woodland clearing jungle, de: wald lichtung dschungel waldrand}
  snow: {en: snow snowy winter ice icy arctic antarctic, de: schnee winter eis verschneit}
  desert: {en: desert savanna savannah dune, de: wüste savanne}
  beach: {en: beach shore coast seaside island sand, de: strand küste insel sand ufer}
  sea: {en: sea ocean waves water harbour harbor, de: meer ozean welle wasser hafen}
  underwater: {en: underwater reef seabed under_the_sea under_water, de: unterwasser riff meeresgrund unter_wasser}
  town: {en: town city street road village skyline, de: stadt straße dorf}
  room: {en: room office kitchen bedroom classroom indoors meeting lab floor, de: zimmer büro küche stube raum wohnzimmer schlafzimmer}
  space: {en: space mars on_the_moon, de: weltraum weltall all mars auf_dem_mond}
times:
  day: {en: day daytime noon morning sunny daylight afternoon, de: tag mittag morgen sonnig}
  sunset: {en: sunset dusk dawn sunrise evening twilight autumn, de: sonnenuntergang abend dämmerung sonnenaufgang abends}
  night: {en: night midnight moonlit moonlight starry dark darkness moonless bedtime nighttime, de: nacht nachts mitternacht mondschein mondlicht dunkel dunkl dunkelheit}
# Wishes for the look: the setting to move, and how far.
wishes:
  warmth 0.5: {en: warm warmer cosy cozy, de: warm wärmer gemütlich}
  warmth -0.5: {en: cool cooler cold colder, de: kühl kühler kalt kälter}
  exposure 0.2: {en: bright brighter lighter, de: hell heller}
  exposure -0.2: {en: darker dim dimmer moody, de: dunkler düster}
  fill 0.12: {en: closer close_up bigger, de: näher größer}
  fill -0.15: {en: wider further farther, de: weiter}
  haze 0.4: {en: misty mist foggy fog hazy haze, de: nebel neblig dunst}
  saturation 0.2: {en: vivid colourful colorful vibrant, de: bunt bunter}
  saturation -0.25: {en: pastel muted, de: pastell gedämpft}
  saturation -1: {en: monochrome greyscale grayscale black_and_white, de: schwarzweiß}
  elevation 12: {en: higher from_above aerial, de: höher von_oben}
negations: {en: no without, de: kein keine keinen ohne}
articles: {en: the her his their its my our this that these those, de: der die das dem den des ihr ihre ihrem ihren ihrer sein seine seinem seinen}
# These end a noun phrase.
connectives:
  en: of to for from as is are was were has have who which while but or up down out off through across along past toward towards around against between among together it they she he
  de: von vom zu zum zur für aus ist sind hat durch um oder sich
# These name nothing that could be missing from a picture.
abstract:
  en: picture image illustration scene view style background foreground distance sky air light top edge side middle front end way time story summer spring clay toy shadow group row stack pile ground world look
  de: bild illustration szene stil hintergrund himmel luft licht rand mitte sommer frühling boden welt
