# What reading and composing need to know about props, beyond their own entries.
groups:
  person: man woman boy girl grandmother colleague worker farmer doctor cook wizard princess knight astronaut
  female: woman girl grandmother princess
  male: man boy
  flier: butterfly bee fish
  swimmer: duck frog turtle penguin
  whiskers: beard moustache
  percher: apple pear acorn leaf nest owl bird squirrel cat monkey
  portable: >-
    lantern book cup teapot cake apple carrot pumpkin cheese honey basket ball balloon kite umbrella closed_umbrella gift parcel suitcase
    flower phone trophy teddy bucket watering_can broom stick wand flag letter map ice_cream acorn bone leaf telescope
    drum spade biscuit strawberry pear bread banana egg shell torch pillow bottle newspaper snowball guitar
  ridden: horse unicorn elephant dragon dinosaur turtle whale bicycle scooter skateboard sledge boat sailboat tractor
  stood_on: scooter skateboard
  furniture: bed chair armchair sofa bench swing steps
  # Who sleeps on one of these does so seated.
  upright_seat: chair armchair swing steps
  crossed: wall bridge log hill
  # A reader knows these from a part, so the frame may cut them.
  known_by_part: house shop barn office_block tree apple_tree
  # Being "in" one of these is shown well enough by standing before it.
  place: barn castle shop factory office_block apple_tree mountain bookshelf
# Further nouns for a prop.
synonyms:
  boy: {en: brother grandson lad toddler nephew prince, de: bruder brüder enkel knabe prinz}
  girl: {en: granddaughter niece ballerina, de: enkelin}
  man: {en: uncle daddy papa gentleman king pirate sailor postman fisherman captain neighbour neighbor, de: onkel könig pirat nachbar kapitän}
  woman: {en: aunt auntie mummy mommy mama, de: tante}
  grandmother: {en: nana gran nan, de: omi}
  colleague: {en: coworker businesswoman, de: kollegin mitarbeiterin}
  coat: {en: poncho duffle duffel, de: poncho}
  boots: {en: wellington_boots galoshes, de: ""}
  pyjamas: {en: nightie nightshirt, de: ""}
  dress: {en: sundress sari tunic pinafore kimono, de: ""}
  beanie: {en: wool_hat knitted_hat, de: ""}
  sun_hat: {en: bonnet, de: ""}
# Nouns whose prop is only the nearest that the kit has. They are drawn, with a warning.
stand_ins: >-
  hamster porcupine raccoon skunk gorilla donkey moose mammoth parrot goose geese swan dolphin shark lobster squid jellyfish
  witch fairy pirate sailor postman ballerina volcano tomato candle tram sari tunic kimono poncho
  waschbär esel elch papagei gans gänse schwan schwäne delfin hai hummer qualle hexe fee pirat vulkan tomate kerze
# Nouns that leave open whether someone is male or female.
anyone: person people customer visitor friend teacher child children kid pupil student mensch leute kunde freund kind schüler
# Plainer words for the same, as regular expressions.
paraphrases:
  en:
    '\w+[- ]years?[- ]old': ""
    '(mr|mrs|ms|miss|dr)\.?': ""
    'grand(father|pa|dad|ad)': old man
    '(throw|fling|raise)\w* (her|his|their|both) arms( up| in the air)?': cheers
    'at the top of': "on"
    '(\w+ish|golden|chestnut|rusty|sandy)[- ](brown|red|blonde?|grey|gray|orange|yellow|green|blue)': \2
    'red[- ]?head(ed)?': red haired
    '(\w+)-bearded(?= *([,.]|and))': with a \1 beard
    '(\w+)-bearded ((old |young )?\w+)': \2 with a \1 beard
    'bearded ((old |young )?\w+)': \1 with a beard
    'freckle(d|-faced) ((little |young )?\w+)': \2 with freckles
    '\w+-(patterned|print|printed|spotted|covered)': patterned  # whose stars or flowers are no things of their own
    '(biscuit|cookie|sweet|sweetie) (tin|jar)': jar
    'basket (full )?of (\w+ )?(apples|berries|cherries|fruit)': basket  # the kit's is full of them
    '(dress|\w*shirt|\w*coat|jacket|jumper|sweater|skirt|scarf|cape|apron) with (\w+ ){1,4}?on it': patterned \1
    '(\w+) with ((\w+ ){1,4}?)(in|on) it(?=[.,;]|$| is| stands| lies)': \1, \2\4 the \1,
    '(autumn|fallen) leaves': autumn
    '(birch|beech|oak|pine) (woods?|forest)': forest
    'front door|doorway': house
    '^(draw|show|paint|picture|illustrate|imagine)( me| us)?(?= (an?|the|two|three)\b)': ""
    '(hair|curls|braids|plaits|pigtails|ponytail|ears|tail|scarf|cape|cloak|coat|dress|skirt) (fly|stream|flapp|flow|bounc|blow|flutter|billow|wagg|swing|trail)ing( out)?( behind (her|him|it))?': \1
    'polka[- ]dot(ted)?': spotted
    'on (the|her|his|a) (\w+ )?pillow': ""
    'tears \w+ down the (cheeks?|face) of (an?|the)': \2 sad
    'tears \w+ down (her|his) (cheeks?|face)': crying
    'as the sun (goes down|sets|rises|comes up)': at sunset
    '^(i.d|i would) (love|like) to see': ""
    'dressing gown': bathrobe
    'from ear to ear': ""
    '(stands?|standing|stood) on (her |his )?tip-?toes?': stretches up
    '(carr\w+|bring\w*) ([\w ]{1,40}?) home': \1 \2 to the house
    '((rain|snow|storm|thunder)\w*( \w+){0,2}) outside(?=[.,]|$)': \1, indoors
    'black[- ]and[- ]white(?=\s*([.,;]|$|picture|photo|style|illustration|drawing|clay))': monochrome
    'strip(?:ed|e?y) ((\w+ )?p[ya]jamas)': \1  # as the kit draws them
    '(do|does|did|is|are|was|were|can|ca|could|will|wo)(n.t| ?not) \w+': ""  # what is not done is not drawn
    '(?<=[”"] )crie[sd]': says
    'red (fox|squirrel|panda|deer)': russet \1
    'hid(es?|ing|den)? behind': waits behind
    'twins': two children
    'a (pair|few|couple|dozen|group|flock|herd|family|crowd|bunch)': \1
    'pair of (?=\w*(boots|shoes|glasses|gloves|mittens|trousers|shorts|wellies|jeans))\w*': \1
    'pair of': two
    '(takes?|taking|has|having) a (nap|walk|stroll|rest|ride)': \2s
    '(gives?|giving|gave) ([\w ]{1,30}?) an? (\w+ )?(hug|cuddle)': hugs \2
    '(walks?|walking|runs?|running|hurries|goes|going|skips?) home': \1 to the house
    'at home': indoors
  de:
    '\w+jährige[mnrs]?': ""
    'opa|großvater': alter Mann
    '(\w+)(haarig|häutig)\w*': \1 \2
    '(hell|dunkel)(rot|gelb|grün|blau|braun|grau|blond)(\w*)': \1 \2\3
    '^(zeichne|male|zeige?)(?= ein)': ""
    'zwillinge': zwei Kinder
    'ein paar': einige
    'auf ([\w ]{1,40}?) zu(?=[.,!]| und|$)': zu \1
    'versteck\w+( sich)? hinter': wartet hinter
    'nach hause': zum Haus
    'einen (\w+ )?drachen steigen': einen \1Papierdrachen halten
    'lieblings(\w+)': \1
