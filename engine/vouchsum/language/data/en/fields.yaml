# After a number, these show that it is a count and not an amount of money.
count_unit: [' (?:times|points|people|miles|cards)']

# Ignored when two deadlines are compared.
deadline_preposition: ['\b(?:by|before|within|in|on|at|the|no later than)\b']

# Two deadlines on the same date differ if only one of them has one of these qualifiers.
before_noon: [morning, '[0-9 ]am']
after_noon: [afternoon, evening, night, '[0-9 ]pm']
later_than: ['after (?!tomorrow)']

# In the `ask` of a text field, these suggest a more specific type.
asks_for_money: ['\b(?:amount|how much)\b']
asks_for_date: ['\bdate\b']
asks_for_phone: ['\bphone number\b']

# An option with one of these labels and no statement applies when no other option does.
fallback_label: [other, others, something else, anything else]
# Words of an `ask` that limit a field to the main matter of a conversation.
main_matter: ['\bmain (?:request|problem|matter)', \bmainly\b, '\b(?:contact|call) reason', '\breason for (?:the )?(?:call|contact)']
