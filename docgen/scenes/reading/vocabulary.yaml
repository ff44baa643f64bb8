# Words of a prompt other than verbs and the names of props. An underscore joins the words of a phrase.
colors:
  DC4639: {en: red scarlet crimson ruby, de: rot knallrot feuerrot}
  8E2F3C: {en: maroon burgundy, de: weinrot}
  F08A2E: {en: orange ginger amber tabby marmalade, de: orange orangefarben}
  C8622F: {en: rust rusty russet copper, de: rostrot rotbraun}
  F9D648: {en: yellow lemon, de: gelb sonnengelb}
  EDB535: {en: golden gold mustard, de: golden goldgelb}
  55AE58: {en: green emerald lime, de: grün grasgrün}
  9FDDBB: {en: mint, de: mintgrün}
  3F7FD0: {en: blue denim, de: blau}
  8CC4EE: {en: sky_blue, de: himmelblau}
  2F4270: {en: navy navy_blue indigo, de: marineblau}
  3FB8B0: {en: turquoise teal, de: türkis}
  9468C8: {en: purple violet, de: lila violett}
  C3A6E0: {en: lilac lavender, de: fliederfarben}
  F29AB8: {en: pink rose_pink coral peach, de: rosa pink rosafarben}
  94623E: {en: brown chestnut chocolate, de: braun}
  B98A5E: {en: light_brown caramel, de: karamellfarben}
  DDC39A: {en: beige tan cream sandy, de: beige cremefarben}
  FAF7F2: {en: white polar snow_white, de: weiß weiss schneeweiß}
  9A9CA3: {en: grey gray silver charcoal, de: grau silbern}
  3A3740: {en: black, de: schwarz}
# A colour moves toward white or black.
shades:
  "1": {en: light pale, de: hell blass}
  "0": {en: dark deep, de: dunkel dunkl}
skins:
  F6D5BC: {en: pale fair light white, de: hell blass weiß}
  D6A273: {en: tan tanned olive golden, de: gebräunt}
  BE8A5E: {en: light_brown caramel, de: hell_brauner}
  9C6644: {en: brown, de: braun}
  68422C: {en: dark black, de: dunkel dunkl schwarz}
hair_colors:
  E8C76A: {en: blond blonde fair golden yellow light, de: blond golden hell}
  C4562A: {en: red ginger auburn orange copper, de: rot}
  6B4429: {en: brown chestnut brunette, de: braun brünett}
  241E20: {en: black dark, de: schwarz dunkel dunkl}
  B9B8BE: {en: grey gray silver, de: grau silbern}
  F2F0EE: {en: white, de: weiß}
hairs:
  short: {en: short cropped spiky quiff buzz_cut crew_cut, de: kurz}
  long: {en: long wavy, de: lang}
  curly: {en: curly curls afro frizzy ringlets, de: lockig locke kraus}
  bob: {en: bob bobbed, de: bob pagenkopf}
  braids: {en: braids braided plaits pigtail pigtails, de: zöpfe zöpfen geflochten}
  plait: {en: braid plait, de: zopf}
  bunches: {en: bunches puffs, de: rattenschwänze rattenschwänzen}
  locs: {en: cornrows dreadlocks locs, de: dreadlocks rastalocken}
  ponytail: {en: ponytail, de: pferdeschwanz}
  bun: {en: bun topknot, de: dutt}
  bald: {en: bald, de: kahl glatze glatzköpfig}
# An old person has grey hair.
ages: {en: old elderly, de: alt alte alter altes alten altem}
features:
  hair:
    en: hair haired curls afro ringlets puffs braid braids plait plaits pigtail pigtails bunches ponytail bun topknot
      bob quiff buzz_cut crew_cut cornrows dreadlocks locs locks fringe
    de: haar haarig locke zopf zöpfe zöpfen pferdeschwanz dutt glatze bob pagenkopf rattenschwänze rattenschwänzen dreadlocks rastalocken
  skin: {en: skin skinned complexion, de: haut häutig hautfarbe}
  fur: {en: fur furred feather feathered scale wool, de: fell pelz feder gefieder schuppe}
  clothes: {en: clothes outfit uniform, de: kleidung uniform}
# Parts of the body: those that hold a thing, those that it can sit on, and the rest.
parts:
  grip: {en: hand paw arm beak mouth trunk teeth claw fist, de: hand hände händen pfote tatze arm schnabel maul mund rüssel}
  perch: {en: back shoulder head lap knee nose, de: rücken schulter kopf schoß knie nase}
  other:
    en: face eye eyed ear tail leg foot feet toe tiptoe wing neck cheek chin finger whisker tummy belly body hip
    de: gesicht auge ohr schwanz bein fuß füße füßen zehenspitze flügel hals wange finger bauch
faces:
  happy: {en: happy happily cheerful cheerfully joyful joyfully joy glad delighted delight excited merry jolly proud proudly smile grin laughter, de: glücklich fröhlich froh vergnügt zufrieden freudig freude stolz begeistert lächeln}
  sad: {en: sad sadly unhappy lonely gloomy tearful tear tears miserable upset glum grumpy sulky disappointed frown, de: traurig einsam betrübt unglücklich tränen enttäuscht}
  surprised: {en: surprised surprise amazed amazement astonished astonishment startled shocked wonder awe wide_eyed open_mouthed, de: überrascht erstaunt verblüfft verwundert}
  afraid: {en: afraid scared frightened fearful fear fright terrified nervous nervously anxious worried, de: ängstlich angst erschrocken verängstigt besorgt furcht}
  asleep: {en: asleep eyes_closed eyes_shut closed_eyes, de: eingeschlafen geschlossenen_augen}
sizes:
  "0.62": {en: tiny baby miniature, de: winzig}
  "0.85": {en: small little young, de: klein jung}
  "1.25": {en: big large tall great, de: groß gross hoh}
  "1.6": {en: huge giant enormous, de: riesig}
counts:
  "1": {en: one a an another, de: ein eine einer einem einen eines}
  "2": {en: two couple both, de: zwei beide}
  "3": {en: three some several few group flock herd family crowd bunch, de: gruppe herde drei einige mehrere}
  "4": {en: four, de: vier}
  "5": {en: five many, de: fünf viele}
  "6": {en: six, de: sechs}
  "7": {en: seven, de: sieben}
  "8": {en: eight, de: acht}
  "9": {en: nine, de: neun}
  "10": {en: ten, de: zehn}
  "11": {en: eleven, de: elf}
  "12": {en: twelve dozen, de: zwölf dutzend}
  "20": {en: twenty, de: zwanzig}
  "30": {en: thirty, de: dreißig}
  "50": {en: fifty, de: fünfzig}
  "100": {en: hundred hundreds, de: hundert}
prepositions:
  "on": {en: on onto atop upon on_top_of aboard astride, de: auf aufs}
  in: {en: in inside, de: in im}
  into: {en: into, de: ins}
  under: {en: under beneath below underneath, de: unter unterm}
  above: {en: above over, de: über überm übers}
  behind: {en: behind, de: hinter hinterm}
  before: {en: in_front_of before outside, de: vor vorm}
  beside: {en: beside next_to near by against between among alongside close_to, de: neben bei beim zwischen}
  with: {en: with, de: mit}
  at: {en: at, de: an am ans}
  toward: {en: to toward towards for after, de: zu zum zur nach für}
  along: {en: along through across past around round down up out_of out, de: durch durchs entlang um}
  from: {en: from off, de: von vom aus}
  of: {en: of full_of about, de: voller voll}
upward: {en: up upward upwards high overhead skyward, de: hoch hinauf empor nach_oben oben}
settings:
  meadow: {en: meadow field garden park grass countryside lawn landscape valley path farmyard yard backyard playground lane trail pasture hillside, de: wiese feld garten park gras landschaft tal pfad spielplatz hof weide}
  forest: {en: forest wood woods woodland clearing jungle, de: wald lichtung dschungel waldrand}
  snow: {en: snow snowy frozen frosty winter ice icy arctic antarctic, de: schnee winter eis verschneit}
  desert: {en: desert savanna savannah dune, de: wüste savanne}
  beach: {en: beach seashore shore coast seaside island sand, de: strand küste insel sand ufer}
  sea: {en: sea ocean wave water harbour harbor, de: meer ozean welle wasser hafen}
  underwater: {en: underwater reef seabed under_the_sea under_water, de: unterwasser riff meeresgrund unter_wasser}
  town: {en: town city street pavement sidewalk road village skyline, de: stadt straße dorf}
  room: {en: room nursery bedtime living_room hall attic office kitchen bedroom classroom indoors meeting lab floor, de: zimmer büro küche stube raum wohnzimmer schlafzimmer}
  space: {en: space mars on_the_moon, de: weltraum weltall all mars auf_dem_mond}
times:
  day: {en: day daytime noon morning sunny daylight afternoon, de: tag mittag morgen sonnig}
  sunset: {en: sunset dusk dawn sunrise evening twilight autumn, de: sonnenuntergang abend dämmerung sonnenaufgang abends}
  night: {en: night midnight moonlit moonlight starry dark darkness moonless bedtime nighttime, de: nacht nachts mitternacht mondschein mondlicht dunkel dunkl dunkelheit}
weathers:
  rain: {en: rain rainy raining rains raindrop drizzle downpour storm stormy rainstorm, de: regen regnet regnerisch regentag regentropfen gewitter}
  snow: {en: snowing snows snowfall snowflake snowstorm blizzard falling_snow snow_falls snow_is_falling, de: schneit schneefall schneeflocke schneesturm schneetreiben}
shots:
  medium: {en: medium_shot, de: halbtotale}
  close: {en: close_up closeup portrait, de: nahaufnahme porträt}
  wide: {en: wide_shot wide_view panorama from_afar, de: totale panorama von_weitem}
  low: {en: low_angle from_below, de: froschperspektive von_unten}
# Wishes for the look: the setting to move, and how far.
wishes:
  warmth 0.5: {en: warm warmer cosy cozy, de: warm wärmer gemütlich}
  warmth -0.5: {en: cool cooler cold colder, de: kühl kühler kalt kälter}
  exposure 0.2: {en: bright brighter lighter, de: hell heller}
  exposure -0.2: {en: darker dim dimmer moody, de: dunkler düster}
  fill 0.12: {en: closer bigger, de: näher größer}
  fill -0.15: {en: wider further farther, de: weiter}
  haze 0.4: {en: misty mist foggy fog hazy haze, de: nebel neblig dunst}
  saturation 0.2: {en: vivid colourful colorful vibrant, de: bunt bunter}
  saturation -0.25: {en: pastel muted, de: pastell gedämpft}
  saturation -1: {en: monochrome greyscale grayscale, de: schwarzweiß}
  elevation 12: {en: higher from_above aerial, de: höher von_oben}
negations:
  none: {en: no without, de: kein keine keinen ohne}
articles:
  en: the her his their its my our your this these those each every
  de: der die das dem den des ihr ihre ihrem ihren ihrer sein seine seinem seinen seiner
possessives: {en: her his their its my our, de: ihr ihre ihrem ihren ihrer sein seine seinem seinen seiner}
pronouns:
  she: {en: she her, de: sie ihr}
  he: {en: he him, de: er ihn ihm}
  it: {en: it, de: es}
  they: {en: they them, de: ihnen}
parents: {en: mother mum mom mummy mommy mama father dad daddy papa, de: mutter mama vater papa}
relatives: {en: who which that whose, de: welcher welche welches}
joints:
  and: {en: and or but then, de: und oder aber dann}
  while: {en: while as when where until because, de: während als wenn weil wo}
auxiliaries:
  en: is are was were be been being has have had having can will gets get got feels feel felt feeling seems named called tries try trying begins starts
  de: ist sind war waren hat haben hatte wird kann will fühlt namens heißt versucht
# These name nothing that could be missing from a picture.
abstract:
  en: >-
    picture image illustration scene view shot style background foreground distance sky air light top edge side middle
    front end way time story summer spring clay toy shadow row stack pile ground world look pair piece slice corner bottom
    centre center wind breeze rain raindrop snowflake storm night day morning evening afternoon sunset sunrise dusk dawn
    moonlight dark darkness weather smile grin tear wonder surprise joy delight fear home_time adventure journey blanket
    quilt covers hello goodbye goodnight
  de: >-
    bild illustration szene stil hintergrund himmel luft licht rand mitte sommer frühling boden welt paar stück ecke wind
    regen nacht tag morgen abend sonnenuntergang mondlicht mondschein dunkelheit angst freude tränen lächeln reise weg
    decke bettdecke wand abschied schneeflocke nahaufnahme
# Words of manner and mood, which a picture neither shows nor contradicts.
fillers:
  en: >-
    very so too quite just still all own other each_other one_another together alone away again now there here also
    fast sound snug far low wide open wide_open outstretched raised straight ahead forward aloft nearby outdoors
    hand_in_hand side_by_side once upon_a_time brave curious kind gentle friendly clever wise shy quiet cheeky playful
    sweet cute lovely pretty beautiful handsome dear best favourite favorite new soft fluffy furry fuzzy woolly wooly
    knitted wooden shiny sparkly sparkling glowing shining twinkling flickering steaming full round plump chubby thick
    thin bushy fresh ripe juicy tasty sleepy tired hungry busy calm peaceful magic magical grassy leafy mossy muddy wet
    windy fallen falling pouring rubber bright matching cosy cozy herself himself itself themselves last first beloved
    flat smooth heavy steep shallow fat slim tidy simple cross_legged passing buzzing swishy tight smart late early skinny lanky shaggy puffy messy tousled scruffy sturdy warm
  de: >-
    sehr ganz so noch schon gerade auch nur wieder zusammen gemeinsam allein einander sich da dort hier davon fort hin her
    hinaus hinunter herab hinterher herum vorbei dabei schnell langsam leise sanft fest tief weit vorsichtig mutig tapfer
    neugierig freundlich klug weise schüchtern frech lieb süß niedlich hübsch schön best neu weich flauschig kuschelig
    hölzern glänzend leuchtend funkelnd rund dick dünn frisch reif müde hungrig ruhig friedlich nass offen ausgestreckt
    eigen ander liebst schwer steil strömend draußen
