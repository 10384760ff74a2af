// Guessing what a bone is from its name.
#include "compile/rig/fit.h"

#include <ctype.h>
#include <strings.h>

const char *const art_guessed_zones[] = {"head", "neck", "chest", "stomach", "arm",
                                         "leg",  "tail", "body",  NULL};

static const struct {
    art_bone_guess guess;
    const char *words;
} meanings[] = {
    {{"head", false}, "head skull face"},
    {{"head", true}, "jaw chin mouth lip tongue teeth nose eye eyelid lid eyebrow brow cheek ear"},
    {{"neck", false}, "neck throat"},
    {{"chest", false}, "chest upperchest spine torso thorax ribcage breast clavicle collar"},
    {{"stomach", false}, "hip pelvis waist stomach belly abdomen"},
    {{"arm", false}, "arm upperarm uparm forearm lowerarm shoulder bicep elbow wrist hand wing"},
    {{"arm", true}, "finger thumb index pinky palm metacarpal"},
    {{"leg", false}, "leg upleg upperleg lowerleg foreleg hindleg thigh knee calf shin ankle heel"},
    {{"leg", false}, "foot feet paw hoof"},
    {{"leg", true}, "toe toebase"},
    {{"tail", false}, "tail"},
};

static bool is_word(const char *text, size_t length, const char *word, size_t word_length)
{
    const bool plural =
        length == word_length + 1 && tolower((unsigned char)text[length - 1]) == 's';
    return (length == word_length || plural) && strncasecmp(text, word, word_length) == 0;
}

static bool is_among(const char *text, size_t length, const char *words)
{
    const bool may_have_side = strchr("lrLR", text[0]) != NULL; // As in "lthigh", but not "rear".
    while (*words) {
        const size_t word_length = strcspn(words, " ");
        if (is_word(text, length, words, word_length) ||
            (may_have_side && word_length > 3 && is_word(text + 1, length - 1, words, word_length)))
            return true;
        words += word_length + (words[word_length] == ' ');
    }
    return false;
}

// Splits at what is not a letter, and where the case shows a new word: "LeftUpLeg", "LThigh".
static size_t word_length_at(const unsigned char *text)
{
    size_t length = 1;
    while (isalpha(text[length]) &&
           !(isupper(text[length]) && (islower(text[length - 1]) || islower(text[length + 1]))))
        length++;
    return length;
}

// The last word that means anything decides, as earlier ones often name the model or the limb.
art_bone_guess art_guess_bone(const char *name)
{
    art_bone_guess guess = {0};
    bool after_hand = false, has_side = false, is_hip = false;
    for (size_t length; *name; name += length) {
        length = isalpha((unsigned char)*name) ? word_length_at((const unsigned char *)name) : 1;
        for (size_t i = 0; i < HB_COUNT_OF(meanings); i++)
            if (is_among(name, length, meanings[i].words))
                guess = meanings[i].guess;
        // These two are fingers only in names such as "LeftHandRing1" and "middle_01_l".
        if ((after_hand || !guess.zone) && is_among(name, length, "middle ring little"))
            guess.is_detail = true;
        after_hand |= is_among(name, length, "hand");
        has_side |= is_among(name, length, "left right l r");
        is_hip |= is_among(name, length, "hip");
    }
    // A body has one pair of hips, and each leg starts at one.
    if (is_hip && has_side)
        guess.zone = "leg";
    return guess;
}
