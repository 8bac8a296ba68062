# The sentences of the built-in narrative. It is written as the agent's note, so "we" is the firm.
customer: {zh: 客户, en: The customer}
named_customer: {zh: "客户{name}", en: "{name}"}
second_subject: {zh: 客户另, en: They also}
later_subject: {zh: 客户还, en: They then}
request: {zh: "{subject}{predicate}", en: "{subject} {predicate}"}
and: {zh: ，, en: " and "}
question: {zh: "询问“{text}”", en: "asked “{text}?”"}
report: {zh: "反映{text}", en: "reported that {text}"}
quotation: {zh: "提出“{text}”", en: "said “{text}”"}
answer: {zh: "，答复{text}", en: "; we told them {text}"}
later_answer: {zh: "，已告知{text}", en: "; we explained that {text}"}
action: {zh: "，{text}", en: "; {text}"}
quoted_answer: {zh: "，答复“{text}”", en: "; we answered “{text}”"}
outcome.resolved: {zh: ，已处理, en: ", and this was dealt with"}
outcome.pending: {zh: ，尚待处理, en: ", and this is still pending"}
outcome.declined: {zh: ，未能办理, en: ", and the request was declined"}
outcome.withdrawn: {zh: ，客户随后放弃, en: ", and they withdrew the request"}
labelled_value: {zh: "{label}为{value}", en: "{label}: {value}"}
negated_label: {zh: "不属于“{label}”的情况", en: "{label}: no"}
