# First words that lose their capital when a statement continues a sentence.
common_first_word: [The, An, A, It, There, This]
# Names and labels of a field that holds the customer's name.
customer_name: ['(?:customer|caller|client|member)(?:''s)?(?: name)?']
# Rules that turn a yes-or-no ask into a statement: "pattern = replacement".
affirmation: ['(?:whether|if) (?:or not )?(.+) = \1']
denial:
  - (?:whether|if) (?:or not )?((?:\S+ ){1,5}?(?:is|are|was|were|will|should|would|(?:has|have)(?= been| \w+ed\b))) (.+) = \1 not \2
  - (?:whether|if) (?:or not )?((?:\S+ ){1,5}?)(want|need|agree|accept|own)s (.+) = \1does not \2 \3
  - (?:whether|if) (?:or not )?((?:\S+ ){1,5}?)has (an? .+|\w+ \w+|\w+) = \1does not have \2
# The name or label of a field that quotes the main request.
request: ['(?:main |customer |customer''s )?request']
