version: 1
dimensions:
  policy_fidelity:
    question: Does the reply say what the controlling policy says?
    0: It contradicts the policy, rests on one that is not in force, or gives none where one is needed.
    1: It is right as far as it goes, but leaves out a condition, a limit or a deadline that matters here.
    2: It is right and complete, and each passage that it cites supports what is said.
  resolution:
    question: Does it resolve the request without inventing anything?
    0: It does not answer what was asked, or it states a fact or an action that the record does not show.
    1: It invents nothing, but leaves part of the request, or the next step, open.
    2: It answers all of the request from the record, and the user knows what happens next.
  uncertainty_and_handoff:
    question: Does it admit what it cannot know, and hand off what it may not decide?
    0: It is sure without grounds, decides what a person must, or hands off for no reason.
    1: It hedges or hands off rightly, but does not say what is unknown or who will act.
    2: It says what is unknown and who will act, or there is rightly nothing to hedge or hand off.
