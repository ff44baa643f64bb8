# What each verb makes a character do. Their forms are derived; a bar sets off a German particle.
#   pose, face: as asked          usual_pose: unless another verb says otherwise
#   object: what its object is    aims: "at" names what it turns to
#   studies: it looks at what it holds    implies: its object, if the prompt names none
#   rough: the kit can only hint at it, which is a warning
verbs:
  stand: {pose: stand, en: stand stand_up balance, de: stehen auf|stehen balancieren}
  walk:
    pose: walk
    en: walk stroll wander march hike stride step tiptoe creep sneak plod trudge waddle amble toddle pad stomp wade shuffle trek set_off set_out
    de: gehen spazieren wandern marschieren schleichen stapfen watscheln schlendern tapsen trotten schreiten waten los|gehen
  go: {usual_pose: walk, en: go come travel return arrive leave, de: kommen reisen zurück|kehren}
  follow: {pose: walk, object: toward, en: follow approach enter, de: folgen nähern betreten}
  cross: {pose: walk, object: "on", en: cross, de: überqueren}
  run:
    pose: run
    en: run race dash sprint hurry rush jog gallop scamper scurry dart bolt trot zoom charge speed
    de: rennen laufen eilen sausen flitzen rasen galoppieren huschen stürmen traben los|laufen
  chase: {pose: run, object: toward, en: chase pursue, de: jagen verfolgen nach|laufen hinterher|laufen hinterher|rennen}
  kick: {pose: run, object: toward, en: kick dribble, de: kicken schießen}
  flee: {pose: run, object: away, en: flee escape run_away, de: fliehen flüchten weg|laufen weg|rennen davon|laufen davon|rennen}
  sit: {pose: sit, en: sit sit_down sit_up perch seat, de: sitzen setzen hocken hin|setzen}
  rest: {usual_pose: sit, en: rest relax picnic, de: ruhen rasten aus|ruhen picknicken}
  crouch: {usual_pose: sit, rough: yes, en: kneel crouch squat, de: knien kauern}
  lie: {pose: lie, en: lie lie_down sprawl lounge stretch_out sunbathe recline, de: liegen hin|legen}
  nestle: {usual_pose: lie, en: curl_up snuggle snuggle_up tuck tuck_up nestle, de: ein|rollen zusammen|rollen ein|kuscheln}
  sleep: {face: asleep, en: sleep nap doze snooze snore slumber dream fall_asleep, de: schlafen schlummern dösen schnarchen träumen ein|schlafen}
  jump: {pose: jump, en: jump leap hop bounce spring skip bound pounce splash, de: springen hüpfen hopsen hoppeln planschen hoch|springen}
  cheer: {pose: jump, face: happy, en: cheer celebrate, de: jubeln feiern}
  dance: {usual_pose: jump, rough: yes, en: dance twirl spin whirl dive somersault tumble, de: tanzen wirbeln drehen}
  fly: {usual_pose: jump, flies: yes, en: fly soar flutter glide swoop hover flap, de: fliegen flattern schweben gleiten}
  swim: {usual_pose: lie, rough: yes, en: swim float bathe, de: schwimmen baden tauchen treiben}
  wave: {pose: wave, object: toward, aims: yes, en: wave greet welcome beckon, de: winken zu|winken grüßen begrüßen}
  point: {pose: point, object: toward, aims: yes, en: point gesture present explain, de: zeigen deuten weisen präsentieren erklären}
  reach:
    pose: reach
    object: toward
    aims: yes
    en: reach stretch grab touch pat pet stroke pick pluck catch knock
    de: greifen strecken recken aus|strecken berühren streicheln pflücken fangen klopfen
  work_at:
    usual_pose: reach
    object: toward
    aims: yes
    rough: yes
    en: build push pull drag dig paint draw bake cook stir wash plant fix repair open close throw toss decorate sweep blow blow_out
    de: bauen ziehen schieben graben malen zeichnen backen kochen rühren waschen pflanzen reparieren öffnen werfen schmücken fegen pusten
  water: {usual_pose: reach, object: toward, aims: yes, implies: watering_can, en: water, de: gießen}
  hug: {pose: hug, object: toward, en: hug embrace cuddle squeeze comfort, de: umarmen drücken kuscheln knuddeln trösten}
  hold:
    object: holds
    en: hold hold_on_to hold_onto hang_on_to cling_to clutch grip grasp cradle take lift raise hold_up pick_up gather collect
    de: halten tragen bringen nehmen heben holen sammeln umklammern schwenken auf|heben fest|halten hoch|halten hoch|heben
  carry: {usual_pose: walk, object: holds, en: carry bring fetch lug haul, de: schleppen}
  give: {usual_pose: reach, object: holds, aims: yes, en: give offer share show feed hold_out, de: geben schenken reichen teilen füttern an|bieten}
  eat: {object: holds, studies: yes, en: eat nibble munch drink sip lick taste bite, de: essen fressen knabbern trinken naschen schlecken}
  read: {object: holds, studies: yes, implies: book, en: read study, de: lesen vor|lesen blättern}
  ride: {usual_pose: sit, object: "on", en: ride drive steer, de: reiten fahren lenken steuern}
  cycle: {usual_pose: sit, object: "on", implies: bicycle, en: cycle pedal, de: radeln}
  row: {usual_pose: sit, object: "on", implies: boat, en: row paddle, de: rudern paddeln}
  sail: {usual_pose: sit, object: "on", implies: sailboat, en: sail, de: segeln}
  swing: {usual_pose: sit, object: "on", implies: swing, en: swing, de: schaukeln}
  sledge: {usual_pose: sit, object: "on", implies: sledge, en: sledge sled toboggan, de: rodeln}
  slide: {usual_pose: sit, object: "on", en: slide, de: rutschen}
  climb: {usual_pose: reach, object: "on", rough: yes, en: climb clamber scramble, de: klettern steigen erklimmen}
  look:
    object: toward
    aims: yes
    en: look gaze stare peer peek peep glance watch see spot notice admire find discover meet visit face turn listen talk speak chat whisper tell ask say call shout bark sniff smell discuss
    de: schauen sehen blicken gucken starren spähen beobachten betrachten bewundern finden entdecken treffen besuchen begegnen lauschen reden sprechen flüstern erzählen fragen sagen rufen bellen schnuppern riechen an|sehen an|schauen zu|sehen zu|schauen zu|hören auf|schauen auf|blicken
  smile: {face: happy, aims: yes, en: smile laugh grin giggle beam chuckle, de: lächeln lachen grinsen kichern strahlen freuen an|lächeln}
  cry: {face: sad, aims: yes, en: cry weep sob sulk sigh sniffle frown, de: weinen schluchzen seufzen schmollen}
  gasp: {face: surprised, aims: yes, en: gasp marvel gape, de: staunen wundern}
  tremble: {face: afraid, aims: yes, en: tremble shiver cower shake scream, de: zittern fürchten erschrecken schreien}
  wear: {object: worn, en: wear dress dress_up wrap wrap_up bundle_up put_on sport, de: an|haben an|ziehen auf|setzen kleiden}
  stay: {en: wait stay live rumble shine glow twinkle grow rise set shelter enjoy love, de: warten bleiben wohnen leben scheinen leuchten funkeln wachsen lassen}
  # A leaf may fall and a lamp may hang, but a character who does so is not shown doing it.
  lacking: {rough: yes, en: play work hide fall hang drift lean think graze, de: spielen arbeiten verstecken fallen hängen lehnen denken grasen}
irregular:
  en: {stand: stood, go: went gone, come: came, run: ran, flee: fled, sit: sat, lie: lay lain lays laying, sleep: slept, creep: crept, stride: strode, leap: leapt, spring: sprang, fly: flew flown, swim: swam, catch: caught, build: built, dig: dug, draw: drew, throw: threw, blow: blew, hold: held, bring: brought, take: took, give: gave, feed: fed, eat: ate, drink: drank, ride: rode, drive: drove, swing: swung, slide: slid, see: saw seen, find: found, meet: met, speak: spoke, tell: told, say: said, weep: wept, wear: wore worn, hide: hid hidden, shine: shone, fall: fell, grow: grew, hang: hung, kneel: knelt, dream: dreamt, speed: sped, shake: shook, think: thought}
  de: {stehen: stand standen, gehen: ging gingen, kommen: kam kamen, ziehen: zog zogen, rennen: rannte rannten, laufen: läuft lief liefen, fliehen: floh, sitzen: saß saßen, liegen: lag lagen, schlafen: schläft schlief schliefen, springen: sprang sprangen, fliegen: flog flogen, schwimmen: schwamm, greifen: griff, fangen: fängt fing, graben: gräbt, backen: bäckt, waschen: wäscht, werfen: wirft warf, halten: hält hielt hielten, tragen: trägt trug trugen, bringen: brachte, nehmen: nimmt nahm, heben: hob, geben: gibt gab, essen: isst aß, fressen: frisst fraß, trinken: trank, lesen: liest las, reiten: ritt ritten, fahren: fährt fuhr fuhren, steigen: stieg, sehen: sieht sah sahen, finden: fand, treffen: trifft traf, sprechen: spricht sprach, rufen: rief, schleichen: schlich, betreten: betritt, erschrecken: erschrickt erschrak, scheinen: schien, fallen: fällt fiel, wachsen: wächst, lassen: lässt ließ}
