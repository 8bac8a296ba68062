# Names and labels of a field that holds the customer's name.
customer_name: ['(?:客户|用户|来电人)(?:姓名|名字)?']
# Rules that turn a yes-or-no ask into a statement: "pattern = replacement".
affirmation: ['(.*)是否(.+) = \1\2', '(.*)有没有(.+) = \1有\2', '(.*)是不是(.+) = \1是\2']
denial:
  - (.*)(?:是否[为是]|是不是)(.+) = \1不是\2
  - (.*)(?:是否有|有没有)(.+) = \1没有\2
  - (.*)是否((?:需|在|属|同意|愿意|接受|知|能|可|会|符合|满意|要(?!求)).*) = \1不\2
  - (.*)是否(?:已经?)?(.+?)了? = \1未\2
# The name or label of a field that quotes the main request.
request: ['(?:客户|主要)?诉求']
