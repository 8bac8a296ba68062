# After a number, these show that it is a count and not an amount of money.
count_unit: ['[个個张張笔筆次期辆件份位台条條遍岁歲楼樓]', 积分, '公[斤里]']

# Ignored when two deadlines are compared.
deadline_preposition: ['[之以]?[前内]$', '^在', '^最[迟晚]']

# Two deadlines on the same date differ if only one of them has one of these qualifiers.
before_noon: [上午, 早]
after_noon: [下午, '晚(?!于)(?<!最晚)']
later_than: ['(?<![天周月日时])后$']

# In the `ask` of a text field, these suggest a more specific type.
asks_for_money: [金额, 多少钱]
asks_for_date: [日期, 哪天]
asks_for_phone: [电话号码, 手机号]

# An option with one of these labels and no statement applies when no other option does.
fallback_label: [其他, 其它]
# Characters that the tokenizer joins to the start of a name.
glued_prefix: ["在(?![线职途校保])", "是(?!否)", "叫"]
# Words of an `ask` that limit a field to the main matter of a conversation.
main_matter: ['主要(?:诉求|问题)', '(?:联系|来电)原因']
