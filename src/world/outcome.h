// What one step makes of one pair under one rule: its events, and what is remembered of it.
#ifndef HB_WORLD_OUTCOME_H
#define HB_WORLD_OUTCOME_H

#include "world/world.h"

typedef struct hb_outcome {
    bool ends;             // The past contact has an HB_END, which comes first.
    hb_event_type reports; // The fresh one has this HB_BEGIN or HB_STAY. Zero: neither.
    uint16_t state;        // Zero: nothing is kept.
    uint32_t wait;
} hb_outcome;

// Whether a past contact has anything that could lapse.
static inline bool hb_contact_is_remembered(const hb_contact *past)
{
    return past && past->state & (HB_CONTACT_REPORTED | HB_CONTACT_SPENT);
}

// Either contact may be NULL. A fresh one has some state. `lapsed` says that the past one is to be
// forgotten.
HB_FORCE_INLINE hb_outcome hb_outcome_of(const hb_resolved_rule *rule, const hb_contact *past,
                                         const hb_contact *fresh, bool lapsed)
{
    const bool counts = fresh && fresh->state == HB_CONTACT_TOUCHING;
    uint32_t state = past ? past->state & (HB_CONTACT_REPORTED | HB_CONTACT_SPENT) : 0;
    hb_outcome outcome = {.ends = state & HB_CONTACT_REPORTED && (lapsed || !counts)};
    state = lapsed ? 0 : outcome.ends ? state & HB_CONTACT_SPENT : state;
    outcome.wait = state & HB_CONTACT_SPENT && past->wait ? past->wait - 1 : 0;
    if (counts && state != HB_CONTACT_SPENT) {
        if (!state || !rule->given.no_stay)
            outcome.reports = state ? HB_STAY : HB_BEGIN;
        state |= HB_CONTACT_REPORTED;
    }
    const bool spends =
        fresh && (fresh->state & (HB_CONTACT_LATE | HB_CONTACT_BARRED)) != HB_CONTACT_LATE;
    if (spends && rule->remembers && !(state & HB_CONTACT_SPENT)) {
        state |= HB_CONTACT_SPENT;
        outcome.wait = fresh->state & HB_CONTACT_BARRED ? fresh->wait : (uint32_t)rule->given.again;
    }
    outcome.state = (uint16_t)(state | (fresh ? fresh->state & HB_CONTACT_TOUCHING : 0U));
    return outcome;
}

// Whether a step could have left a contact with this `wait`.
static inline bool hb_wait_is_sound(const hb_rule *rule, const hb_contact *contact)
{
    const bool waits = rule->again && contact->state & HB_CONTACT_SPENT;
    return waits ? contact->wait && contact->wait <= (uint32_t)rule->again : !contact->wait;
}

#endif
