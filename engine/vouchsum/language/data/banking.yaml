# Banking terms in both languages, by topic. They extend the entries of the same name in zh/ and en/.

negation:
  withdrawal: ['不[转提销借分]了']
  non_denying: ['未(?=还|按|结清)', 没还]

parties:
  customer: [持卡人, 借款人, cardholder, borrower]
  agent: [柜员, 银行, 銀行, bank]

quantities:
  money_cue: [
    '[额息账]', '[还转收交存借贷刷]了?(?=[0-9一二两三四五六七八九十])', balance, limit, transfer,
    credit, loan, deposit, interest,
    ]

deadlines:
  period:
    - 下一?[期个]账单日?
    - 账单日
    - 还款日
    - (?:your |the )?next (?:statement|bill(?:ing cycle)?)
  event: [到账]
  bare_event: [到账]

identifiers:
  cue.card_last4: [visa, mastercard, amex]
  cue.account: [卡号, routing, sort code, card number]

names:
  following_word: [信用, 银行, 金额, 利息, 建行]
  name_label: [户名, 收款人]
  weak_cue: [持卡人]
  question: [户名, 收款人]

organizations:
  suffix: [Bank, Credit Union]

  # This starts an organisation's name.
  prefix: [Bank of]

  # After a weak cue, these end a name in lower case.
  lowercase_suffix: [bank, credit union]
  institution: [银行]
  generic_modifier: [开户, 收款, 发卡, 转账]

speakers:
  role.agent: ['催收[员員]?', '^[银銀]行$', ^bank$, teller, banker, collector]
  role.customer: [持卡人, 借款人, '[债債][务務]人', cardholder, borrower, debtor]

privacy:
  organization_suffix: [' bank', ' credit union', 银行]

corrections:
  fact: [
    余额, 欠, 账单, 手续费, 利息, 工资, '[还扣]款日', 账单日, balance, owe, fee, interest, arrears,
    payday,
    ]

blanking:
  # Cues for a card's CVV.
  card_security_code:
    - \b(?:c ?v ?[vcn]2?|csc|cid|(?<!social )security (?:code|number|digits))\b
    - \bcard verification (?:value|code)
    - \bsec(?= \d{3}\b)
    - 后三码
    - 安全码
    - 校验码
    - \b(?:digits?|numbers?|code|three) (?:\w+ )?(?:on|from|at|off) the (?:back|reverse)\b
    - \b(?:back of (?:the|your|my) card|on the back)\b
    - (?:背[面后]|卡后面|签名[栏条]).{0,8}?(?:[三3][位个]|数字|[写印码])
    - 有效期.{0,16}?[后末][三3]位
    - \b(?:flip|turn) (?:it|\w+ card) over
    - \bsignature (?:strip|panel)
    - \b(?:four|4) (?:digits|numbers) on the front

  # Cues for a full card number.
  card_number:
    - \bnumber (?:of|on) (?:the|your) (?:new |credit |debit )?card
    - (?<![员保油物话机])卡的?号(?!码?的?(?:最?后|末|尾))
    - \b(?:sixteen|16)[ -]digit
    - (?<!of the )(?<!of your )(?<!of my )(?<!member )(?<!membership )(?<!loyalty )(?<!library )(?<!sim )\b(?:card|visa|mastercard|amex) ?(?:number|no\b|#|details)
    - \blong (?:card )?number
    - \bnumber (?:on|across) (?:the|my|your) (?:card|front)
  other_question: ['[转还]多少', 哪张卡, which card, sort code, balance]
  identifier: [loan, iban]
  label: ['[余金限]额', 额度, 利息, '还[款了]', balance, limit, 'transfer(?:red)?', 'withdr[ae]w']

# Exact checks
verification:
  intent_verb: [办理]

# Field declarations
fields:
  # A reference field whose name or `ask` has one of these is sensitive by default.
  account: [account, acct, iban, card, '账[号户]', '帐[号户]', 卡号]
