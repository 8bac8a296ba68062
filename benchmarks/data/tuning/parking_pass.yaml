# The monthly-pass hotline of a car park operator, for measuring `vouchsum tune`.
# The cases in parking_pass.jsonl are model-written and model-labelled. They are shuffled
# with a fixed seed, so any slice is a random sample.
#
# House conventions, which the labels follow and the `ask` of customer_class only hints at:
#   resident  Owners and tenants of the estate's flats, their households, and the people who
#             run its street-level shops.
#   contract  People who work in the office tower, and staff of the nearby hospital and school.
#   public    Shopping mall staff, taxi and ride-hailing drivers, residents of other estates,
#             and anyone who says that they neither live nor work on the site.
#   null      The conversation does not say who the customer is.
# A customer who cancels because of moving out or leaving a job keeps the former class.
#
# Other labelling rules:
#   request         `inquiry` applies only if nothing is applied for or reported.
#   new_energy      Battery, plug-in hybrid and range-extended cars (green plates) are true.
#                   Fuel cars and non-plug-in hybrids (blue plates) are false. For a plate
#                   change, the replacement car counts.
#   amount          The total to pay or refund for this request. A unit price, a quote for an
#                   inquiry, an earlier payment and an invoice total do not count.
#   effective_date  The first day on which the new pass, renewal, plate change or cancellation
#                   applies. An expiry date or a day of delivery or repair does not count.
#   month_count     The months bought in this call. Months refunded or invoiced do not count.
title: 停车场月卡热线
ruleset: standard
risk: low
currency: CNY
fields:
  request:
    type: enum
    label: 业务类型
    ask: 客户这次来电要办的业务
    options:
      new_pass:
        label: 新办月卡
      renewal:
        label: 月卡续费
      plate_change:
        label: 更换车牌
      cancellation:
        label: 退卡
      invoice:
        label: 开发票
      fault:
        label: 故障报修
      inquiry:
        label: 仅咨询
  customer_class:
    type: enum
    label: 客户类别
    ask: 按车主的身份，本公司把这位客户归入哪一类
    options:
      resident:
        label: 住户
      contract:
        label: 协议客户
      public:
        label: 散客
  new_energy:
    type: boolean
    label: 是否新能源车
    ask: 这次业务的车是不是新能源车
  amount:
    type: money
    label: 本次金额
    ask: 本次业务要交或要退的总金额
  effective_date:
    type: date
    label: 生效日期
    ask: 本次新办、续费、换牌或退卡从哪天起生效
  month_count:
    type: number
    label: 购买月数
    ask: 本次新办或续费几个月
