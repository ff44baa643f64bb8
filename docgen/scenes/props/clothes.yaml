# What is worn, from the innermost to the outermost.
#   slots    It replaces those of a prop's own clothes that share a slot. Of two with the same slots, one is worn.
#   covers   The bones that take its colour.
#   parts    Solids on bones, in the frames of rig/plans.yaml, and on `head`, `eyes`, `neck` and `lap`, which a skirt hangs on.
#   drapes   On one who sits, this replaces `lap`: how far the cloth reaches, from hips (0) over knees (1) to ankles (2).
#   front_only  It drapes on top of the thighs, and not around them.
#   opening  Solids on the chest, in the colour of what is underneath.
#   body     How it looks when nobody wears it, unless its first part will do.
trousers:
  en: trousers pants jeans leggings
  de: hose jeans
  role: worn
  color: 3D5A96
  slots: bottom
  covers: hips legs
  body: &folded |
    box 0 0 .06 .6 .45 .12 main
    box 0 0 .16 .56 .42 .08 pale
shorts:
  en: shorts trunks
  de: shorts badehose
  role: worn
  color: 4A90C8
  slots: bottom
  covers: hips thigh
  parts:
    thigh: can 0 0 -.45 1.3 1.3 .9 main
  body: *folded
shirt:
  en: shirt t_shirt tshirt blouse
  de: hemd shirt t_shirt bluse
  role: worn
  color: 4A90C8
  slots: top
  covers: chest upper_arm
  body: *folded
sweater:
  en: sweater jumper pullover hoodie sweatshirt
  de: pullover pulli
  role: worn
  color: C8503E
  slots: top
  covers: chest arms
  parts:
    neck: ball 0 0 -.07 .52 .5 .2 dark
    chest: can 0 0 -.18 1.11 1.11 .09 dark
    forearm: &cuff can 0 0 -.84 .94 .94 .18 dark
  body: *folded
skirt:
  en: skirt tutu
  de: faltenrock rock röcke röckchen
  role: worn
  color: D9607A
  slots: bottom
  covers: hips
  parts:
    lap: &skirt dome 0 0 -.45 1.6 1.7 1.7 main
  drapes: 1.25
dress:
  en: dress frock nightgown nightdress
  de: kleid kleidchen nachthemd
  role: worn
  color: E0567C
  slots: top bottom
  covers: trunk arms
  parts:
    forearm: *cuff
    lap: *skirt
  drapes: 1.25
robe:
  en: robe gown bathrobe
  de: robe gewand bademantel
  role: worn
  color: 5B4BB0
  slots: top bottom
  covers: trunk arms legs
  parts:
    lap: dome 0 0 -.85 1.7 1.9 2.7 main
  drapes: 1.75
pyjamas:
  en: pyjamas pajamas pyjama pajama
  de: schlafanzug schlafanzüge pyjama
  role: worn
  color: 8FB8E8
  slots: top bottom feet
  covers: trunk arms legs
  parts:
    chest: ball 0 .53 -.14 .11 .07 .08 white row=3,0,-.012,.17
    neck: ball .12 .17 -.1 .24 .16 .1 white pair turn=0,-20,0
    upper_arm: &stripe can 0 0 -.6 1.12 1.12 .16 light
    forearm: |
      can 0 0 -.3 1.1 1.1 .16 light
      can 0 0 -.82 .92 .92 .16 light
    thigh: *stripe
    shin: can 0 0 -.3 1.12 1.12 .16 light row=2,0,0,-.52
  body: *folded
snowsuit:
  en: snowsuit onesie romper jumpsuit tracksuit
  de: schneeanzug strampler trainingsanzug matschanzug
  role: worn
  color: blue
  slots: top bottom
  covers: trunk arms legs
  parts:
    chest: box 0 .5 0 .05 .1 .7 white
    neck: ball 0 -.05 -.06 .7 .62 .22 pale
  body: *folded
overalls:
  en: overalls dungarees
  de: latzhose overall
  role: worn
  color: 3D6BB3
  slots: bottom
  covers: hips legs
  parts:
    chest: |
      can 0 0 -.16 1.11 1.11 .2 main
      box 0 .42 .05 .54 .3 .36 main
      ball .22 0 .1 .16 1.13 .86 main pair
      ball .19 .57 .17 .1 .06 .08 yellow pair
  body: *folded
apron:
  en: apron
  de: schürze
  role: worn
  color: white
  parts:
    chest: |
      box 0 .44 .02 .56 .28 .56 main
      can 0 0 -.2 1.13 1.13 .06 main
    lap: dome 0 .3 -.46 1.15 1.3 1.7 main
  drapes: .95
  front_only: yes
waistcoat:
  en: waistcoat vest
  de: weste
  role: worn
  color: 7A4E9C
  covers: chest
  opening: &neckline ball 0 .33 .26 .4 .44 .52 main
  parts:
    chest: ball 0 .54 -.22 .1 .08 .07 gold row=2,0,0,.15
  body: *folded
cardigan:
  en: cardigan
  de: strickjacke
  role: worn
  color: C8503E
  covers: chest arms
  opening: *neckline
  parts:
    chest: |
      ball 0 .55 -.24 .11 .08 .08 white row=3,0,0,.13
      can 0 0 -.24 1.11 1.11 .08 dark
  body: *folded
jacket:
  en: jacket blazer suit anorak
  de: jacke anzug sakko anorak
  role: worn
  color: 3B6B8F
  covers: chest arms
  opening: ball 0 .34 .12 .42 .46 .8 main
  parts:
    chest: can 0 -.02 -.22 1.14 1.12 .2 main
    neck: &collar ball .17 .06 -.08 .24 .44 .14 dark pair turn=0,-20,0
  body: *folded
coat:
  en: coat overcoat parka
  de: mantel mäntel wintermantel kittel
  role: worn
  color: B5483C
  slots: top coat
  covers: trunk arms
  parts:
    hips: &hem can 0 0 -.31 1.14 1.14 .38 main
    chest: ball 0 .54 -.2 .12 .08 .08 ink row=3,0,-.01,.19
    neck: *collar
  drapes: 1.1
raincoat:
  en: raincoat rain_coat rain_jacket mackintosh
  de: regenmantel regenjacke
  role: worn
  color: yellow
  slots: top coat
  covers: trunk arms
  parts:
    hips: *hem
    chest: |
      box 0 .52 -.06 .045 .14 .86 dark
      box .28 .47 -.28 .22 .14 .05 dark pair turn=0,0,-24
    neck: |
      ball 0 -.26 -.12 .62 .34 .36 main
      ball 0 -.02 -.1 .5 .46 .14 main shine
cape:
  en: cape cloak
  de: umhang umhänge cape
  role: worn
  color: red
  parts:
    chest: |
      dome 0 -1.05 -.85 2.3 1.1 2.85 main turn=-24,0,0
      dome 0 -.12 .3 1.5 1.15 .5 main
    neck: |
      ball 0 -.04 -.09 .66 .56 .16 main
      ball 0 .25 -.12 .1 .08 .1 gold shine
backpack:
  en: backpack rucksack satchel schoolbag
  de: rucksack rucksäcke ranzen schulranzen
  role: worn
  color: orange
  parts:
    chest: |
      dome 0 -.88 .12 1.2 .92 .8 main
      box 0 -.88 -.12 1.2 .92 .56 main
      box 0 -1.38 -.12 .7 .2 .34 dark
      ball .27 0 .08 .15 1.14 .9 main pair
shoes:
  en: shoes shoe sneakers trainers slippers sandals
  de: schuhe schuh turnschuhe hausschuhe sandalen
  role: worn
  color: red
  slots: feet
  covers: foot
  body: ball .13 0 .07 .22 .38 .16 main pair
boots:
  en: boots boot wellies wellingtons
  de: stiefel gummistiefel
  role: worn
  color: red
  slots: feet
  covers: foot
  parts:
    shin: can 0 0 -.64 1.34 1.34 .76 main shine
  body: |
    ball .13 .06 .07 .22 .36 .16 main pair
    can .13 0 .2 .2 .2 .36 main pair
bare_feet:
  en: barefoot bare_feet
  de: barfuß barfuss
  role: worn
  color: skin
  slots: feet
  parts: {foot: ""}
  body: ball .13 0 .04 .18 .36 .08 main pair
gloves:
  en: gloves glove mittens mitten
  de: handschuhe handschuh fäustlinge
  role: worn
  color: red
  covers: hand
  parts:
    hand: can 0 0 .3 1.1 1.1 .4 pale
  body: ball .12 0 .05 .2 .3 .1 main pair
tie:
  en: tie necktie
  de: krawatte schlips
  role: worn
  color: red
  parts:
    neck: |
      ball 0 .25 -.15 .11 .1 .1 main
      blob 0 .28 -.14 0 .35 -.66 .14 .06 main
bow:
  en: bow bow_tie
  de: fliege schleife
  role: worn
  color: red
  parts:
    neck: |
      spike .22 .32 -.11 0 .36 -.11 .2 .08 main pair
      ball 0 .36 -.11 .08 .08 .08 dark
scarf:
  en: scarf scarves bandana bandanna neckerchief shawl
  de: schal halstuch
  role: worn
  color: red
  parts:
    neck: |
      ball 0 0 -.09 .72 .68 .21 main
      blob -.14 .28 -.05 -.24 .36 -.56 .18 .09 main
collar:
  en: collar
  de: halsband
  role: worn
  color: red
  parts:
    neck: |
      can 0 0 -.1 .64 .62 .1 main
      ball 0 .33 -.2 .13 .05 .13 gold shine
necklace:
  en: necklace beads pearls
  de: halskette perlenkette
  role: worn
  color: gold
  parts:
    neck: |
      ball .29 0 -.13 .08 .08 .08 main ring=20 shine
      ball 0 .33 -.22 .12 .08 .14 main shine
socks:
  en: socks sock stockings tights
  de: socken strümpfe strumpfhose kniestrümpfe
  role: worn
  color: white
  parts:
    shin: can 0 0 -.6 1.14 1.14 .8 main
  body: ball .13 0 .05 .18 .4 .1 main pair
swimsuit:
  en: swimsuit swimming_costume bathing_suit leotard
  de: badeanzug
  role: worn
  color: red
  slots: top bottom feet
  covers: trunk
  body: *folded
freckles:
  en: freckles
  de: sommersprossen
  role: worn
  color: A8603A
  parts:
    head: |
      ball .15 .325 -.07 .028 .02 .028 main pair
      ball .21 .3 -.04 .028 .02 .028 main pair
      ball .2 .3 -.11 .028 .02 .028 main pair
beard:
  en: beard
  de: bart bärte vollbart
  role: worn
  color: hair
  parts:
    head: |
      ball 0 .17 -.39 .52 .4 .36 main
      blob .37 .08 .02 .17 .22 -.46 .2 .24 main pair
moustache:
  en: moustache mustache
  de: schnurrbart schnauzbart
  role: worn
  color: hair
  parts:
    head: blob 0 .37 -.1 .22 .31 -.15 .085 main pair
glasses:
  en: glasses spectacles
  de: brille
  role: worn
  color: 3A3038
  slots: eyes
  parts:
    eyes: |
      use lens .16 .05 0 .125 pair
      rod -.045 .05 .03 .045 .05 .03 .026 main
      rod .28 .045 .03 .37 -.2 .04 .026 main pair
sunglasses:
  en: sunglasses shades
  de: sonnenbrille
  role: worn
  color: ink
  slots: eyes
  parts:
    eyes: |
      ball .16 .025 0 .29 .1 .23 main pair shine turn=0,0,-14
      rod -.06 .055 .04 .06 .055 .04 .03 main
      rod .28 0 .04 .37 -.2 .04 .03 main pair
hat:
  en: hat
  de: hut hüte
  role: worn
  color: 3F6FB8
  slots: hat
  parts:
    head: |
      can 0 -.02 .28 1.04 .98 .05 main
      dome 0 -.02 .28 .72 .68 .72 main
      can 0 -.02 .34 .73 .69 .08 light
cap:
  en: cap baseball_cap
  de: kappe käppi schirmmütze
  role: worn
  color: red
  slots: hat
  parts:
    head: |
      dome 0 -.04 .2 .86 .8 .62 main
      ball 0 .38 .23 .6 .56 .07 dark turn=8,0,0
      ball 0 -.04 .51 .08 .08 .06 dark
beanie:
  en: beanie bobble_hat woolly_hat nightcap
  de: mütze pudelmütze wollmütze
  role: worn
  color: red
  slots: hat
  parts:
    head: |
      dome 0 -.04 .24 .82 .76 .72 main
      can 0 -.04 .26 .87 .8 .13 pale
      ball 0 -.04 .66 .22 .22 .22 white
helmet:
  en: helmet hard_hat
  de: helm fahrradhelm schutzhelm
  role: worn
  color: yellow
  slots: hat
  parts:
    head: |
      dome 0 -.04 .2 .94 .9 .72 main shine
      dome 0 -.04 .2 .2 .94 .78 pale shine
      can 0 .02 .21 .98 1.02 .04 main
sun_hat:
  en: sun_hat sunhat straw_hat
  de: sonnenhut strohhut
  role: worn
  color: E5C878
  slots: hat
  parts:
    head: |
      can 0 -.04 .27 1.4 1.25 .04 main turn=9,0,0
      dome 0 -.04 .26 .76 .72 .6 main turn=9,0,0
      can 0 -.045 .31 .77 .73 .07 red turn=9,0,0
top_hat:
  en: top_hat
  de: zylinder
  role: worn
  color: ink
  slots: hat
  parts:
    head: |
      can 0 -.02 .31 .9 .84 .05 main
      can 0 -.02 .58 .56 .54 .54 main
      can 0 -.02 .39 .58 .56 .1 red
beret:
  en: beret
  de: baskenmütze
  role: worn
  color: red
  slots: hat
  parts:
    head: |
      ball .06 -.03 .33 1 .9 .32 main turn=0,10,0
      rod .09 -.03 .46 .11 -.03 .56 .04 main
flat_cap:
  en: flat_cap
  de: schiebermütze
  role: worn
  color: 7C7468
  slots: hat
  parts:
    head: |
      ball 0 .02 .3 .9 .96 .32 main turn=-8,0,0
      ball 0 .4 .22 .56 .34 .06 dark
party_hat:
  en: party_hat pointed_hat pointy_hat witch_hat
  de: partyhut spitzhut zipfelmütze
  role: worn
  color: F29AB8
  slots: hat
  parts:
    head: |
      cone 0 0 .66 .56 .56 .8 main
      can 0 0 .3 .6 .6 .08 light
      ball 0 0 1.06 .16 .16 .16 yellow
turban:
  en: turban headwrap head_wrap
  de: turban
  role: worn
  color: orange
  slots: hat hair
  parts:
    head: |
      ball 0 -.08 .2 .94 .8 .62 main
      ball .14 0 .33 .7 .76 .34 pale turn=0,24,0 pair
headscarf:
  en: headscarf hijab head_scarf
  de: kopftuch hijab hidschab
  role: worn
  color: 9468C8
  slots: hat hair
  parts:
    head: |
      ball 0 -.11 0 1 .78 .94 main
      ball 0 .1 .28 .66 .46 .24 main
    neck: ball 0 0 -.08 .84 .72 .36 main
hood:
  en: hood
  de: kapuze
  role: worn
  color: red
  slots: hat
  parts:
    head: ball 0 -.14 .06 1.06 .8 .98 main
headband:
  en: headband hairband
  de: stirnband haarreif
  role: worn
  color: red
  parts:
    head: ball 0 .02 .12 .94 .16 .8 main
earmuffs:
  en: earmuffs ear_muffs headphones
  de: ohrenschützer ohrenwärmer kopfhörer
  role: worn
  color: F29AB8
  parts:
    head: |
      ball 0 0 .1 .94 .09 .82 dark
      ball .46 0 0 .22 .32 .34 main pair
hair_bow:
  en: hair_bow ribbon hair_ribbon
  de: haarschleife haarband
  role: worn
  color: red
  parts:
    head: |
      spike .44 .18 .26 .17 .24 .38 .26 .12 main
      spike 0 .2 .48 .27 .24 .32 .26 .12 main
      ball .22 .26 .35 .11 .11 .11 dark
crown:
  en: crown tiara
  de: krone
  role: worn
  color: gold
  parts:
    head: |
      can 0 0 .43 .52 .5 .18 main shine
      cone .2 0 .62 .15 .15 .22 main ring=6 shine
