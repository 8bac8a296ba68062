# A utility's meter-visit line. The cases in meter_visit.jsonl are model-written and
# model-labelled. They are shuffled with a fixed seed, so any slice is a random sample of them.
#
# House conventions for `team`, which a reviewer knows and the ask only hints at.
# The first that matches applies, so the field is never empty:
#   1. business: the site is not a home, or the caller is its landlord or letting agent.
#   2. priority: someone who lives there is 75 or older, is under 5, is disabled, or depends on
#      medical equipment. A visitor, or someone who lives elsewhere, does not count.
#   3. domestic: every other call, including one that says nothing about the site.
#
# The other fields are labelled with the final value, after any correction:
#   - visit_type also applies to a visit that is cancelled or only asked about.
#   - dog_on_site is empty unless the conversation shows that there is a dog, or that there is none.
#   - job_reference is never an account number or a meter's serial number.
#   - charge includes a quoted price. It is empty if the visit is free or cancelled.
#   - visit_date is empty if the visit is cancelled or has no agreed date.
title: Meter visit
ruleset: standard
risk: low
currency: GBP
fields:
  visit_type:
    type: enum
    label: Visit type
    ask: What the meter visit is for
    options:
      reading:
        label: Read the meter
      smart_install:
        label: Install a smart meter
      fault:
        label: Check or repair a faulty meter
      relocation:
        label: Move the meter
      removal:
        label: Remove the meter for good
  team:
    type: enum
    label: Team
    ask: Which team takes the job, given the property and who lives there
    options:
      domestic:
        label: Domestic team
      priority:
        label: Priority team
      business:
        label: Business team
  dog_on_site:
    type: boolean
    label: Dog on site
    ask: Is there a dog at the property?
  job_reference:
    type: reference
    label: Job reference
    ask: The job reference of the visit
  charge:
    type: money
    label: Charge
    ask: What the customer is charged for the visit
  visit_date:
    type: date
    label: Visit date
    ask: The date on which the visit is now due
