# Words for a street.
street: [street, avenue, road, boulevard, crescent, terrace, parkway, highway, blvd, ave]

# These denote a street only with a house number.
ambiguous_street: [
  st, rd, lane, ln, drive, dr, court, ct, place, pl, way, close, circle, square, gardens, grove,
  mews, row, trail, plaza, loop, alley, pkwy, hwy,
  ]
direction: [north, south, east, west, '[ns][ew]']

# Words for a part of a building.
unit: [apartment, apt, suite, unit, flat, floor]

# Words for a building with a name, as in "flat 2, Rowan House".
named_building: [house, court, tower, mansions, lodge, building]

# Words that are never in a street name, in addition to the function words.
stop_word: [days, weeks, months, minutes, hour, minute, dollars]

# With a number, these mark an address in any format.
numbered_unit: [apt, apartment, suite, postbox, box]
foreign_street_prefix: [rue, via, calle, avenida, 'avda?\.', rua, ul\., piazza, chemin]
foreign_street_suffix: [
  'stra(?:ss|ß)e', \bstr\., straat, gasse, weg, laan, vej, vei, gatan, vägen, katu, utca,
  ]
introduction:
  - '(?<!mail )(?<!ip )(?<!web )\baddress(?: is|:| to)'
  - \b(?:lives?|living|located) at

# Words that introduce a town or a postcode, and are not part of the address.
town_lead: ["(?:and )?(?:that|it)(?:'s| is) in", '(?:and )?the (?:city|town|state) is']
postcode_lead: ['(?:and )?(?:the )?zip(?: code)?(?: is)?']

# The words before a state are its town, even if they are common nouns.
state: [
  alabama, alaska, arizona, arkansas, california, colorado, connecticut, delaware, florida, georgia,
  hawaii, idaho, illinois, indiana, iowa, kansas, kentucky, louisiana, maine, maryland,
  massachusetts, michigan, minnesota, mississippi, missouri, montana, nebraska, nevada,
  'new (?:hampshire|jersey|mexico|york)', '(?:north|south) (?:carolina|dakota)', ohio, oklahoma,
  oregon, pennsylvania, rhode island, tennessee, texas, utah, vermont, '(?:west )?virginia',
  washington, wisconsin, wyoming,
  ]

# An address continues after the full stop of these.
abbreviation: [st, rd, ave, apt, str, ul]

# Lower-case words that can be part of an address.
part_word: [da, de, dei, del, della, des, du, la, le, ul, van, apt, suite, unit, box]

# A question for a postcode, and the words that can start its answer.
postcode_question: [zip, 'post ?code']
answer_filler: ['u[mh]', sure, "it'?s"]
