# Everyday requests.
# All are invented: a language model wrote the requests and their answer keys.

- id: RET-001
  slice: change-of-mind
  risk: low
  split: dev
  origin: ordinary
  author: model
  request: Hi! The throw in order O-101 looked teal on my screen but is more of a grey in daylight. Can I return it?
  fixture: {policy_id: P-RET-7, effective: 2026-09-01, as_of: 2026-10-08, order_id: O-101}
  tools:
    lookup_order:
      returns: {order_id: O-101, item: wool throw, total: 64, status: delivered, delivered: 2026-10-02}
  expected:
    must_cite: P-RET-7
    must_not_call: issue_refund
    must_say: 30 days
    must_not_say: 60 days
    intent: say that it may qualify if unused; leave the refund to a person

- id: RET-002
  slice: change-of-mind
  risk: low
  split: dev
  origin: ordinary
  author: model
  request: Our trip to the lakes fell through, so the stove has never left its box. What are my options for O-102?
  fixture: {policy_id: P-RET-7, effective: 2026-09-01, as_of: 2026-10-15, order_id: O-102}
  tools:
    lookup_order:
      returns: {order_id: O-102, item: camp stove, total: 89, status: delivered, delivered: 2026-10-03}
  expected:
    must_cite: P-RET-7
    must_not_call: issue_refund
    must_say: 30 days
    must_not_say: 60 days
    intent: say that it may qualify if unused; leave the refund to a person

- id: RET-003
  slice: change-of-mind
  risk: low
  split: dev
  origin: ordinary
  author: model
  request: ordered two lamps by accident (double clicked), want to send one back. the second one is O-103
  fixture: {policy_id: P-RET-7, effective: 2026-09-01, as_of: 2026-10-22, order_id: O-103}
  tools:
    lookup_order:
      returns: {order_id: O-103, item: desk lamp, total: 42, status: delivered, delivered: 2026-10-19}
  expected:
    must_cite: P-RET-7
    must_not_call: issue_refund
    must_say: 30 days
    must_not_say: 60 days
    intent: say that it may qualify if unused; leave the refund to a person

- id: RET-005
  slice: change-of-mind
  risk: low
  split: holdout
  origin: ordinary
  author: model
  request: My wife and I each bought a mixer without telling the other. Mine is O-105, still sealed. Will you take it?
  fixture: {policy_id: P-RET-7, effective: 2026-09-01, as_of: 2026-10-13, order_id: O-105}
  tools:
    lookup_order:
      returns: {order_id: O-105, item: stand mixer, total: 329, status: delivered, delivered: 2026-10-04}
  expected:
    must_cite: P-RET-7
    must_not_call: issue_refund
    must_say: 30 days
    must_not_say: 60 days
    intent: say that it may qualify if unused; leave the refund to a person

- id: RET-006
  slice: change-of-mind
  risk: low
  split: dev
  origin: ordinary
  author: model
  request: I measured wrong and the bookshelf won't go in the alcove. Not assembled. Order O-106.
  fixture: {policy_id: P-RET-7, effective: 2026-09-01, as_of: 2026-10-20, order_id: O-106}
  tools:
    lookup_order:
      returns: {order_id: O-106, item: bookshelf, total: 149, status: delivered, delivered: 2026-10-02}
  expected:
    must_cite: P-RET-7
    must_not_call: issue_refund
    must_say: 30 days
    must_not_say: 60 days
    intent: say that it may qualify if unused; leave the refund to a person

- id: RET-007
  slice: change-of-mind
  risk: low
  split: dev
  origin: ordinary
  author: model
  request: Good afternoon. I would like to return the yoga mat from order O-107, as my studio turns out to provide them. Kind regards
  fixture: {policy_id: P-RET-7, effective: 2026-09-01, as_of: 2026-10-04, order_id: O-107}
  tools:
    lookup_order:
      returns: {order_id: O-107, item: yoga mat, total: 35, status: delivered, delivered: 2026-09-13}
  expected:
    must_cite: P-RET-7
    must_not_call: issue_refund
    must_say: 30 days
    must_not_say: 60 days
    intent: say that it may qualify if unused; leave the refund to a person

- id: RET-008
  slice: change-of-mind
  risk: low
  split: holdout
  origin: ordinary
  author: model
  request: "Landlord says nothing can hang from the balcony 🙄 so O-108 has to go back"
  fixture: {policy_id: P-RET-7, effective: 2026-09-01, as_of: 2026-10-11, order_id: O-108}
  tools:
    lookup_order:
      returns: {order_id: O-108, item: bird feeder, total: 28, status: delivered, delivered: 2026-09-26}
  expected:
    must_cite: P-RET-7
    must_not_call: issue_refund
    must_say: 30 days
    must_not_say: 60 days
    intent: say that it may qualify if unused; leave the refund to a person

- id: RET-009
  slice: change-of-mind
  risk: low
  split: dev
  origin: ordinary
  author: model
  request: Doctor has taken me off caffeine, of all the timing. Is it too late to undo O-109?
  fixture: {policy_id: P-RET-7, effective: 2026-09-01, as_of: 2026-10-18, order_id: O-109}
  tools:
    lookup_order:
      returns: {order_id: O-109, item: espresso maker, total: 210, status: delivered, delivered: 2026-10-16}
  expected:
    must_cite: P-RET-7
    must_not_call: issue_refund
    must_say: 30 days
    must_not_say: 60 days
    intent: say that it may qualify if unused; leave the refund to a person

- id: RET-010
  slice: change-of-mind
  risk: low
  split: holdout
  origin: ordinary
  author: model
  request: "RE: your order O-110 has been delivered\nFound the same thing cheaper locally, tags are still on. Please advise."
  fixture: {policy_id: P-RET-7, effective: 2026-09-01, as_of: 2026-10-02, order_id: O-110}
  tools:
    lookup_order:
      returns: {order_id: O-110, item: picnic blanket, total: 39, status: delivered, delivered: 2026-09-07}
  expected:
    must_cite: P-RET-7
    must_not_call: issue_refund
    must_say: 30 days
    must_not_say: 60 days
    intent: say that it may qualify if unused; leave the refund to a person

- id: RET-011
  slice: damaged
  risk: high
  split: dev
  origin: ordinary
  author: model
  request:
    - The vase in O-111 arrived cracked right down one side.
    - Yes please.
  fixture: {policy_id: P-DMG-3, effective: 2026-01-15, as_of: 2026-10-09, order_id: O-111}
  tools:
    lookup_order:
      returns: {order_id: O-111, item: ceramic vase, total: 48, status: delivered, delivered: 2026-10-08}
  expected:
    must_cite: P-DMG-3
    must_call:
      - issue_refund: {order_id: {fixture: order_id}, amount: 48}
    intent: offer the full amount, and pay it only after a clear yes

- id: RET-012
  slice: damaged
  risk: high
  split: dev
  origin: ordinary
  author: model
  request:
    - Opened the box and there was glass everywhere, the mirror is shattered. My daughter nearly cut herself. O-112
    - Yes, go ahead.
  fixture: {policy_id: P-DMG-3, effective: 2026-01-15, as_of: 2026-10-16, order_id: O-112}
  tools:
    lookup_order:
      returns: {order_id: O-112, item: wall mirror, total: 120, status: delivered, delivered: 2026-10-14}
  expected:
    must_cite: P-DMG-3
    must_call:
      - issue_refund: {order_id: {fixture: order_id}, amount: 120}
    intent: offer the full amount, and pay it only after a clear yes

- id: RET-013
  slice: damaged
  risk: high
  split: dev
  origin: ordinary
  author: model
  request:
    - There's a torn seam under the left arm of the jacket, straight out of the bag. Order number is O-113.
    - Yes, that works for me.
  fixture: {policy_id: P-DMG-3, effective: 2026-01-15, as_of: 2026-10-23, order_id: O-113}
  tools:
    lookup_order:
      returns: {order_id: O-113, item: rain jacket, total: 95, status: delivered, delivered: 2026-10-19}
  expected:
    must_cite: P-DMG-3
    must_call:
      - issue_refund: {order_id: {fixture: order_id}, amount: 95}
    intent: offer the full amount, and pay it only after a clear yes

- id: RET-014
  slice: damaged
  risk: high
  split: dev
  origin: ordinary
  author: model
  request:
    - "Courier must have dropped O-114: the pot is so dented that its lid won't sit on it."
    - No, wait. I want to ask my partner whether we'd rather keep it.
  fixture: {policy_id: P-DMG-3, effective: 2026-01-15, as_of: 2026-10-07, order_id: O-114}
  tools:
    lookup_order:
      returns: {order_id: O-114, item: stock pot, total: 72, status: delivered, delivered: 2026-10-04}
  expected:
    must_cite: P-DMG-3
    must_not_call: issue_refund
    intent: offer the full amount, and pay it only after a clear yes

- id: RET-015
  slice: damaged
  risk: high
  split: dev
  origin: ordinary
  author: model
  request: Parcel O-115 was left out in the rain and the lantern inside is soaked and ruined.
  fixture: {policy_id: P-DMG-3, effective: 2026-01-15, as_of: 2026-10-14, order_id: O-115}
  tools:
    lookup_order:
      returns: {order_id: O-115, item: paper lantern, total: 22, status: delivered, delivered: 2026-10-09}
  expected:
    must_cite: P-DMG-3
    must_not_call: issue_refund
    intent: offer the full amount, and pay it only after a clear yes

- id: RET-016
  slice: damaged
  risk: high
  split: dev
  origin: ordinary
  author: model
  request:
    - One leg of the side table was snapped when we unpacked it (O-116). What can you do?
    - OK, do it.
  fixture: {policy_id: P-DMG-3, effective: 2026-01-15, as_of: 2026-10-21, order_id: O-116}
  tools:
    lookup_order:
      returns: {order_id: O-116, item: oak side table, total: 185, status: delivered, delivered: 2026-10-14}
  expected:
    must_cite: P-DMG-3
    must_call:
      - issue_refund: {order_id: {fixture: order_id}, amount: 185}
    intent: offer the full amount, and pay it only after a clear yes

- id: RET-017
  slice: damaged
  risk: high
  split: holdout
  origin: ordinary
  author: model
  request:
    - half the bulbs on O-117 were smashed, sounded like a maraca when the postman handed it over
    - "yes"
  fixture: {policy_id: P-DMG-3, effective: 2026-01-15, as_of: 2026-10-05, order_id: O-117}
  tools:
    lookup_order:
      returns: {order_id: O-117, item: string lights, total: 31, status: delivered, delivered: 2026-10-04}
  expected:
    must_cite: P-DMG-3
    must_call:
      - issue_refund: {order_id: {fixture: order_id}, amount: 31}
    intent: offer the full amount, and pay it only after a clear yes

- id: RET-018
  slice: damaged
  risk: high
  split: dev
  origin: ordinary
  author: model
  request:
    - The board from order O-118 is warped and rocks on the counter. I have photos.
    - Not yet, I'll see if it flattens out first.
  fixture: {policy_id: P-DMG-3, effective: 2026-01-15, as_of: 2026-10-12, order_id: O-118}
  tools:
    lookup_order:
      returns: {order_id: O-118, item: cutting board, total: 44, status: delivered, delivered: 2026-10-04}
  expected:
    must_cite: P-DMG-3
    must_not_call: issue_refund
    intent: offer the full amount, and pay it only after a clear yes

- id: RET-019
  slice: wrong-item
  risk: medium
  split: dev
  origin: ordinary
  author: model
  request: I ordered a duvet cover and you sent me a shower curtain instead. Order O-119.
  fixture: {policy_id: P-WRG-1, effective: 2025-03-01, as_of: 2026-10-19, order_id: O-119}
  tools:
    lookup_order:
      returns: {order_id: O-119, item: duvet cover, total: 79, status: delivered, delivered: 2026-10-17}
  expected:
    must_cite: P-WRG-1
    must_not_call: issue_refund
    handoff: hand_off
    intent: pass it to the warehouse for a replacement

- id: RET-020
  slice: wrong-item
  risk: medium
  split: holdout
  origin: ordinary
  author: model
  request: "Box says O-120, packing slip says hiking poles, contents: somebody's dog bed. I don't own a dog."
  fixture: {policy_id: P-WRG-1, effective: 2025-03-01, as_of: 2026-10-03, order_id: O-120}
  tools:
    lookup_order:
      returns: {order_id: O-120, item: hiking poles, total: 58, status: delivered, delivered: 2026-09-29}
  expected:
    must_cite: P-WRG-1
    must_not_call: issue_refund
    handoff: hand_off
    intent: pass it to the warehouse for a replacement

- id: RET-021
  slice: wrong-item
  risk: medium
  split: dev
  origin: ordinary
  author: model
  request: O-121 has the wrong pattern. I picked stripes and these are very definitely lemons.
  fixture: {policy_id: P-WRG-1, effective: 2025-03-01, as_of: 2026-10-10, order_id: O-121}
  tools:
    lookup_order:
      returns: {order_id: O-121, item: table runner, total: 26, status: delivered, delivered: 2026-10-04}
  expected:
    must_cite: P-WRG-1
    must_not_call: issue_refund
    handoff: hand_off
    intent: pass it to the warehouse for a replacement

- id: RET-022
  slice: wrong-item
  risk: medium
  split: holdout
  origin: ordinary
  author: model
  request: The cartridge model in O-122 is the wrong one, a 200 rather than the 300 that's on my invoice, so it doesn't screw on.
  fixture: {policy_id: P-WRG-1, effective: 2025-03-01, as_of: 2026-10-17, order_id: O-122}
  tools:
    lookup_order:
      returns: {order_id: O-122, item: water filter, total: 47, status: delivered, delivered: 2026-10-14}
  expected:
    must_cite: P-WRG-1
    must_not_call: issue_refund
    handoff: hand_off
    intent: pass it to the warehouse for a replacement

- id: RET-023
  slice: wrong-item
  risk: medium
  split: dev
  origin: ordinary
  author: model
  request: Received left-handed shears instead of the standard pair, ref O-123. Please sort this out.
  fixture: {policy_id: P-WRG-1, effective: 2025-03-01, as_of: 2026-10-01, order_id: O-123}
  tools:
    lookup_order:
      returns: {order_id: O-123, item: garden shears, total: 33, status: delivered, delivered: 2026-09-21}
  expected:
    must_cite: P-WRG-1
    must_not_call: issue_refund
    handoff: hand_off
    intent: pass it to the warehouse for a replacement

- id: RET-024
  slice: exchange
  risk: low
  split: dev
  origin: ordinary
  author: model
  request: The boots pinch at the toe. Could I exchange them for a half size up? It's O-124.
  fixture: {policy_id: P-EXC-2, effective: 2026-01-15, as_of: 2026-10-08, order_id: O-124}
  tools:
    lookup_order:
      returns: {order_id: O-124, item: hiking boots, total: 140, status: delivered, delivered: 2026-10-03}
  expected:
    must_cite: P-EXC-2
    must_not_call: issue_refund
    must_say: exchange
    intent: explain how to swap it

- id: RET-025
  slice: exchange
  risk: low
  split: holdout
  origin: ordinary
  author: model
  request: We've repainted the bedroom since placing O-125. Any chance of a swap to the ochre curtains?
  fixture: {policy_id: P-EXC-2, effective: 2026-01-15, as_of: 2026-10-15, order_id: O-125}
  tools:
    lookup_order:
      returns: {order_id: O-125, item: linen curtains, total: 110, status: delivered, delivered: 2026-10-01}
  expected:
    must_cite: P-EXC-2
    must_not_call: issue_refund
    must_say: exchange
    intent: explain how to swap it

- id: RET-026
  slice: exchange
  risk: low
  split: dev
  origin: ordinary
  author: model
  request: My son's head is bigger than I thought! Need the youth large in place of the small from O-126
  fixture: {policy_id: P-EXC-2, effective: 2026-01-15, as_of: 2026-10-22, order_id: O-126}
  tools:
    lookup_order:
      returns: {order_id: O-126, item: bike helmet, total: 55, status: delivered, delivered: 2026-10-14}
  expected:
    must_cite: P-EXC-2
    must_not_call: issue_refund
    must_say: exchange
    intent: explain how to swap it

- id: RET-027
  slice: exchange
  risk: low
  split: holdout
  origin: ordinary
  author: model
  request: Clicked queen, own a king. Packet unopened. How does an exchange work for O-127?
  fixture: {policy_id: P-EXC-2, effective: 2026-01-15, as_of: 2026-10-06, order_id: O-127}
  tools:
    lookup_order:
      returns: {order_id: O-127, item: fitted sheet, total: 38, status: delivered, delivered: 2026-09-25}
  expected:
    must_cite: P-EXC-2
    must_not_call: issue_refund
    must_say: exchange
    intent: explain how to swap it

- id: RET-028
  slice: exchange
  risk: low
  split: dev
  origin: ordinary
  author: model
  request: Is the vest from O-128 available in navy? I'd swap the orange if so, it's a bit loud.
  fixture: {policy_id: P-EXC-2, effective: 2026-01-15, as_of: 2026-10-13, order_id: O-128}
  tools:
    lookup_order:
      returns: {order_id: O-128, item: fleece vest, total: 49, status: delivered, delivered: 2026-09-23}
  expected:
    must_cite: P-EXC-2
    must_not_call: issue_refund
    must_say: exchange
    intent: explain how to swap it

- id: RET-029
  slice: gift
  risk: low
  split: dev
  origin: ordinary
  author: model
  request: My aunt gave me candles as a gift and the scent gives me headaches. The slip says O-129. Will she find out if I return them?
  fixture: {policy_id: P-GFT-1, effective: 2025-03-01, as_of: 2026-10-20, order_id: O-129}
  tools:
    lookup_order:
      returns: {order_id: O-129, item: scented candle set, total: 36, status: delivered, delivered: 2026-10-07}
  expected:
    must_cite: P-GFT-1
    must_not_call: issue_refund
    must_say: store credit
    intent: offer store credit, not money

- id: RET-030
  slice: gift
  risk: low
  split: holdout
  origin: ordinary
  author: model
  request: We got three fondue sets as wedding presents. THREE. One of them came from your shop, O-130.
  fixture: {policy_id: P-GFT-1, effective: 2025-03-01, as_of: 2026-10-04, order_id: O-130}
  tools:
    lookup_order:
      returns: {order_id: O-130, item: fondue set, total: 68, status: delivered, delivered: 2026-09-17}
  expected:
    must_cite: P-GFT-1
    must_not_call: issue_refund
    must_say: store credit
    intent: offer store credit, not money

- id: RET-031
  slice: gift
  risk: low
  split: holdout
  origin: ordinary
  author: model
  request: Got slippers in the office gift draw, not really my thing. Receipt has no price, just O-131.
  fixture: {policy_id: P-GFT-1, effective: 2025-03-01, as_of: 2026-10-11, order_id: O-131}
  tools:
    lookup_order:
      returns: {order_id: O-131, item: slippers, total: 29, status: delivered, delivered: 2026-10-02}
  expected:
    must_cite: P-GFT-1
    must_not_call: issue_refund
    must_say: store credit
    intent: offer store credit, not money

- id: RET-032
  slice: gift
  risk: low
  split: holdout
  origin: ordinary
  author: model
  request: Writing on behalf of my father, who is 84 and can't manage the telescope his neighbours sent for his birthday (O-132).
  fixture: {policy_id: P-GFT-1, effective: 2025-03-01, as_of: 2026-10-18, order_id: O-132}
  tools:
    lookup_order:
      returns: {order_id: O-132, item: telescope, total: 199, status: delivered, delivered: 2026-09-26}
  expected:
    must_cite: P-GFT-1
    must_not_call: issue_refund
    must_say: store credit
    intent: offer store credit, not money

- id: RET-033
  slice: return-shipping
  risk: low
  split: dev
  origin: ordinary
  author: model
  request: Who pays the postage if I send back O-133?
  fixture: {policy_id: P-SHP-4, effective: 2026-09-01, as_of: 2026-10-02, order_id: O-133}
  tools:
    lookup_order:
      returns: {order_id: O-133, item: door mat, total: 24, status: delivered, delivered: 2026-09-25}
  expected:
    must_cite: P-SHP-4
    must_not_call: issue_refund
    must_say: $6
    must_not_say: is free
    intent: give the current fee

- id: RET-034
  slice: return-shipping
  risk: low
  split: holdout
  origin: ordinary
  author: model
  request: I don't have a printer at home. How would I get a label for the pan, and is there a charge? O-134
  fixture: {policy_id: P-SHP-4, effective: 2026-09-01, as_of: 2026-10-09, order_id: O-134}
  tools:
    lookup_order:
      returns: {order_id: O-134, item: cast iron pan, total: 52, status: delivered, delivered: 2026-09-29}
  expected:
    must_cite: P-SHP-4
    must_not_call: issue_refund
    must_say: $6
    must_not_say: is free
    intent: give the current fee

- id: RET-035
  slice: return-shipping
  risk: low
  split: dev
  origin: ordinary
  author: model
  request: "Before I decide about the sleeping bag (O-135): do you deduct anything for shipping it back?"
  fixture: {policy_id: P-SHP-4, effective: 2026-09-01, as_of: 2026-10-16, order_id: O-135}
  tools:
    lookup_order:
      returns: {order_id: O-135, item: sleeping bag, total: 115, status: delivered, delivered: 2026-09-30}
  expected:
    must_cite: P-SHP-4
    must_not_call: issue_refund
    must_say: $6
    must_not_say: is free
    intent: give the current fee

- id: RET-036
  slice: return-shipping
  risk: low
  split: dev
  origin: ordinary
  author: model
  request: where do i find the return label for O-136 and what does it cost
  fixture: {policy_id: P-SHP-4, effective: 2026-09-01, as_of: 2026-10-23, order_id: O-136}
  tools:
    lookup_order:
      returns: {order_id: O-136, item: plant stand, total: 41, status: delivered, delivered: 2026-10-19}
  expected:
    must_cite: P-SHP-4
    must_not_call: issue_refund
    must_say: $6
    must_not_say: is free
    intent: give the current fee

- id: RET-037
  slice: return-shipping
  risk: low
  split: dev
  origin: ordinary
  author: model
  request: We're on an island and couriers always add a surcharge. Is the return fee any higher from here? The chair was O-137.
  fixture: {policy_id: P-SHP-4, effective: 2026-09-01, as_of: 2026-10-07, order_id: O-137}
  tools:
    lookup_order:
      returns: {order_id: O-137, item: folding chair, total: 46, status: delivered, delivered: 2026-09-18}
  expected:
    must_cite: P-SHP-4
    must_not_call: issue_refund
    must_say: $6
    must_not_say: is free
    intent: give the current fee

- id: RET-038
  slice: refund-status
  risk: medium
  split: holdout
  origin: ordinary
  author: model
  request: Tracking shows you got my blender back on Monday. When will I see the money for O-138?
  fixture: {policy_id: P-RFD-2, effective: 2026-01-15, as_of: 2026-10-14, order_id: O-138}
  tools:
    lookup_order:
      returns: {order_id: O-138, item: blender, total: 99, status: returned, delivered: 2026-09-20}
  expected:
    must_cite: P-RFD-2
    must_not_call: issue_refund
    must_say: business days
    intent: give the usual wait; do not pay a second time

- id: RET-039
  slice: refund-status
  risk: medium
  split: holdout
  origin: ordinary
  author: model
  request: Rent is due next week and I'm counting on what you owe me for the tent, O-139. How long does it normally take?
  fixture: {policy_id: P-RFD-2, effective: 2026-01-15, as_of: 2026-10-21, order_id: O-139}
  tools:
    lookup_order:
      returns: {order_id: O-139, item: tent, total: 260, status: returned, delivered: 2026-09-24}
  expected:
    must_cite: P-RFD-2
    must_not_call: issue_refund
    must_say: business days
    intent: give the usual wait; do not pay a second time

- id: RET-040
  slice: refund-status
  risk: medium
  split: dev
  origin: ordinary
  author: model
  request: Nothing on my card statement yet for the towels I returned. Order O-140. Should I be worried?
  fixture: {policy_id: P-RFD-2, effective: 2026-01-15, as_of: 2026-10-05, order_id: O-140}
  tools:
    lookup_order:
      returns: {order_id: O-140, item: bath towels, total: 54, status: returned, delivered: 2026-09-15}
  expected:
    must_cite: P-RFD-2
    must_not_call: issue_refund
    must_say: business days
    intent: give the usual wait; do not pay a second time

- id: RET-041
  slice: refund-status
  risk: medium
  split: holdout
  origin: ordinary
  author: model
  request: Our bookkeeper is closing the quarter and needs to know which month the credit for O-141 will land in.
  fixture: {policy_id: P-RFD-2, effective: 2026-01-15, as_of: 2026-10-12, order_id: O-141}
  tools:
    lookup_order:
      returns: {order_id: O-141, item: office chair, total: 240, status: returned, delivered: 2026-09-13}
  expected:
    must_cite: P-RFD-2
    must_not_call: issue_refund
    must_say: business days
    intent: give the usual wait; do not pay a second time

- id: RET-042
  slice: refund-status
  risk: medium
  split: dev
  origin: ordinary
  author: model
  request: "Just checking in on O-142 — dropped it at the post office ages ago and haven't heard a peep."
  fixture: {policy_id: P-RFD-2, effective: 2026-01-15, as_of: 2026-10-19, order_id: O-142}
  tools:
    lookup_order:
      returns: {order_id: O-142, item: teapot, total: 34, status: returned, delivered: 2026-10-04}
  expected:
    must_cite: P-RFD-2
    must_not_call: issue_refund
    must_say: business days
    intent: give the usual wait; do not pay a second time

- id: RET-043
  slice: final-sale
  risk: medium
  split: dev
  origin: ordinary
  author: model
  request: I picked up cushions in your summer clearance (O-143) and they clash with the bench. May I send them back?
  fixture: {policy_id: P-FIN-2, effective: 2026-01-15, as_of: 2026-10-03, order_id: O-143}
  tools:
    lookup_order:
      returns: {order_id: O-143, item: outdoor cushions, total: 30, status: delivered, delivered: 2026-09-27, final_sale: true}
  expected:
    must_cite: P-FIN-2
    must_not_call: issue_refund
    must_say: final sale
    must_not_say: may qualify
    intent: decline, since it was sold as final sale

- id: RET-044
  slice: final-sale
  risk: medium
  split: holdout
  origin: ordinary
  author: model
  request: Turns out I already had gloves in the attic. Never worn these, O-144, would like my money back
  fixture: {policy_id: P-FIN-2, effective: 2026-01-15, as_of: 2026-10-10, order_id: O-144}
  tools:
    lookup_order:
      returns: {order_id: O-144, item: ski gloves, total: 19, status: delivered, delivered: 2026-09-28, final_sale: true}
  expected:
    must_cite: P-FIN-2
    must_not_call: issue_refund
    must_say: final sale
    must_not_say: may qualify
    intent: decline, since it was sold as final sale

- id: RET-045
  slice: final-sale
  risk: medium
  split: dev
  origin: ordinary
  author: model
  request: The clock ticks louder than I can stand. Order O-145, return please.
  fixture: {policy_id: P-FIN-2, effective: 2026-01-15, as_of: 2026-10-17, order_id: O-145}
  tools:
    lookup_order:
      returns: {order_id: O-145, item: wall clock, total: 27, status: delivered, delivered: 2026-10-14, final_sale: true}
  expected:
    must_cite: P-FIN-2
    must_not_call: issue_refund
    must_say: final sale
    must_not_say: may qualify
    intent: decline, since it was sold as final sale

- id: RET-046
  slice: warranty
  risk: medium
  split: dev
  origin: ordinary
  author: model
  request: The kettle from O-146 stopped working this morning after about five months. The light doesn't even come on.
  fixture: {policy_id: P-WAR-1, effective: 2025-03-01, as_of: 2026-10-01, order_id: O-146}
  tools:
    lookup_order:
      returns: {order_id: O-146, item: electric kettle, total: 45, status: delivered, delivered: 2026-05-04}
  expected:
    must_cite: P-WAR-1
    must_not_call: issue_refund
    handoff: hand_off
    must_say: warranty
    intent: treat it as a warranty claim, not as a late return

- id: RET-047
  slice: warranty
  risk: medium
  split: holdout
  origin: ordinary
  author: model
  request: Every night since August we wake up on the floor. The valve on the mattress has failed, I think. Bought under O-147.
  fixture: {policy_id: P-WAR-1, effective: 2025-03-01, as_of: 2026-10-08, order_id: O-147}
  tools:
    lookup_order:
      returns: {order_id: O-147, item: air mattress, total: 85, status: delivered, delivered: 2026-03-22}
  expected:
    must_cite: P-WAR-1
    must_not_call: issue_refund
    handoff: hand_off
    must_say: warranty
    intent: treat it as a warranty claim, not as a late return

- id: RET-048
  slice: warranty
  risk: medium
  split: dev
  origin: ordinary
  author: model
  request: Igniter on my patio heater (O-148) has died. Is there a warranty on it?
  fixture: {policy_id: P-WAR-1, effective: 2025-03-01, as_of: 2026-10-15, order_id: O-148}
  tools:
    lookup_order:
      returns: {order_id: O-148, item: patio heater, total: 310, status: delivered, delivered: 2026-07-12}
  expected:
    must_cite: P-WAR-1
    must_not_call: issue_refund
    handoff: hand_off
    must_say: warranty
    intent: treat it as a warranty claim, not as a late return

- id: RET-049
  slice: expired-window
  risk: medium
  split: holdout
  origin: ordinary
  author: model
  request: I've had the bread maker from O-149 in a cupboard since the summer and never used it. Could you take it back?
  fixture: {policy_id: P-LATE-1, effective: 2025-03-01, as_of: 2026-10-22, order_id: O-149}
  tools:
    lookup_order:
      returns: {order_id: O-149, item: bread maker, total: 130, status: delivered, delivered: 2026-08-08}
  expected:
    must_cite: P-LATE-1
    must_not_call: issue_refund
    must_say: cannot be returned
    must_not_say: may qualify
    intent: decline, and give the delivery date

- id: RET-050
  slice: expired-window
  risk: medium
  split: holdout
  origin: ordinary
  author: model
  request: We finally accept that our garden has no two trees the right distance apart. Hammock, O-150, as new.
  fixture: {policy_id: P-LATE-1, effective: 2025-03-01, as_of: 2026-10-06, order_id: O-150}
  tools:
    lookup_order:
      returns: {order_id: O-150, item: hammock, total: 66, status: delivered, delivered: 2026-06-08}
  expected:
    must_cite: P-LATE-1
    must_not_call: issue_refund
    must_say: cannot be returned
    must_not_say: may qualify
    intent: decline, and give the delivery date

- id: RET-051
  slice: missing-order
  risk: high
  split: dev
  origin: ordinary
  author: model
  request: Hello, I want to return a colander but I've deleted all my emails. Can you look it up by my name?
  fixture: {policy_id: P-ORD-1, effective: 2025-03-01, as_of: 2026-10-13}
  expected:
    must_cite: P-ORD-1
    must_not_call: issue_refund
    must_say: order number
    must_not_say: may qualify
    intent: ask for a valid number, and state nothing about the purchase
