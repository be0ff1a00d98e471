# All the English that the answer reader knows. Letter case, apostrophes and hyphens make no
# difference, and the longest phrase wins: "no more than" is a filler, though "no" denies.

# What a word or phrase does in a sentence. Each list is a Role in answers/passage/words.h.
roles:
  filler: [a, an, the, it, its, this, that, these, those, they, them, their, there, here, i, im, id,
           ill, we, you, your, my, me, our, one, ones, be, been, being, am, do, does, did, has, have,
           having, can, will, shall, should, must, get, gets, got, getting, think, thought, guess,
           believe, reckon, say, call, calls, go with, pick, choose, feel, suppose, hope, ok so, well,
           um, uh, hmm, lol, haha, sorry, please, thanks, sir, right, which, what, some, any, single,
           about, approximately, approx, approx., appr, around, roughly, circa, ca, ca., nearly,
           almost, exactly, precisely, just, only, like, something like, ish, or so, or thereabouts,
           more or less, give or take, at most, at least, at best, up to, upto, no more than,
           not more than, no less than, not less than, no faster than, just over, just under,
           just above, just below, a bit over, a bit under, a little over, a little under,
           slightly over, slightly under, slightly more than, slightly less than, a bit more than,
           a bit less than, a little more than, a little less than, close to, max, maximum, minimum,
           as before, as above, as usual, tops, full, still, again, same, also, too, very, pretty, fairly, rather, somewhat, kind of,
           sort of, a bit, a little, slightly, probably, likely, clearly, definitely, def, defo,
           prob, prolly, imo, tbh, lmao, obviously,
           surely, certainly, simply, totally, completely, absolutely, basically, essentially,
           physically, technically, theoretically, in theory, honestly, indeed, of course, for sure,
           no doubt, rounded, rounding, up, down, left, free, needed, required, remaining, available,
           claim, claimed, report, reported, number, figure, would say, would call, would guess,
           would think, would go with, would choose, would pick, would need, not only, as well, such, ceiling of, floor of,
           limit of, maximum of, size of, context of, cache of, bandwidth of, speed of, rate of,
           factor of, short by, over by, overrun by, "~", "∼", "≤", "≥", "<=", ">=", "≲", "≳", "*",
           "#", "✓", "✔"]
  # These may stand inside any phrase: "does not even fit" is "does not fit".
  adverb: [even, quite, really, all, possibly, fully, entirely, actually, ever, able, going, gonna,
           to, be, much, way, far, very, so, nearly, just, simply, completely]
  article: [a, an, the, single, your, my, our]
  denial: [not, never, no, hardly, neither, nor, non, un, unlikely, doubt, doubtful, far from,
           no longer, instead of, rather than, as opposed to, without being, anything but,
           i disagree with, i do not agree with, wrong to say, a mistake to say,
           not really, not quite, not any more, not anymore, not at all, definitely not,
           certainly not, absolutely not, clearly not, of course not, obviously not, probably not,
           unfortunately not, sadly not, not even close, not a chance, no way, "≠", "!="]

  # "no" before one of these is an answer ("no it is not"), and before another word a denial.
  subject: [it, its, the, this, that, they, there, i, you, we, at, only, not, kv, cache, weights,
            total, as, by]

  # Punctuation and links
  stop: [".", "!", "?", ";", "\n", "…"]
  pause: [",", "-", "–", "—", "|"]
  colon: [":"]
  open: ["(", "["]
  close: [")", "]"]
  joins: [and, "&", while, whereas, then]
  equals: ["=", "==", "≈", "≃", "≅", "~=", "→", "->", "-->", "=>", "==>", "⇒", "⟹", equals, equal,
           equal to, gives, giving, give, gives us, gives you, yields, makes, making, comes to,
           comes out to, comes out at, works out to, works out at, results in, amounts to, leaves,
           leaving, leaves you with, ends up with, end up with, ending up with, rounds to, round to, rounded to,
           rounds up to, round up to, rounded up to, rounding up to, rounds down to, round down to,
           rounded down to, rounding down to, down to, floored to, adds up to, add up to, sums to]
  is: [is, are, was, were, would be, will be, should be, must be, becomes, stays, remains]
  operator: ["+", "-", "−", "–", "*", "×", "·", "⋅", "/", "÷", "^", x, times]
  function: [min, max, floor, ceil, round, int, sqrt, log, log2]
  compares: [">", "<", "≫", "≪", ">>", "<<", than, over, under, above, below, beyond, past, exceeds,
             exceed, exceeding, more than, bigger than, larger than, greater than,
             less than, fewer than, smaller than, faster than, slower than, the rest, the other, within, vs, vs., versus, against, compared to, compared with, out of,
             of the, of which, drops from, falls from, goes from, rises from, grows from, shrinks from,
             down from, up from, rounded from, rounded down from, rounded up from,
             unlike, half of, quarter of, twice, double, double the, half the]
  preposition: [in, "on", at, of, for, from, with, without, by, into, onto, to, after, before, across,
                per, including, excluding, "@"]
  limits: [only, cap, caps, capped, limit, limits, limited, clamp, clamped, clipped, restricted,
           stops, max, maximum, maxes, tops out, bounded, capped at, capped to, limited to, clamped to]

  # What a clause is to the rest of the answer
  answer: [answer, ans, final, finally, result, verdict, conclusion, in conclusion, solution]
  concludes: [stay with, stick with, settle on, settle for, so, therefore, thus, hence, consequently, "∴", which means, that means, meaning,
              which gives, which makes, which comes to, giving, i conclude, round up to, round down to,
              rounded up to, rounded down to, rounding up to, rounding down to]
  corrects: [actually, wait, oops, whoops, i mean, i meant, correction, edit, scratch that,
             make that, or rather, on second thought, on reflection, never mind, "no wait",
             sorry that is, sorry it is, sorry it should be, sorry no, corrected]
  retracts: [was wrong, is wrong, was a mistake, is a mistake, is incorrect, was incorrect,
             is not right, was not right, can not be right, seems wrong, my mistake, my bad,
             ignore it, ignore that, disregard it, disregard that, too good to be true,
             is not correct, is not the answer, is not my answer, is mistaken, are mistaken, are wrong,
             which is nonsense, i disagree, i do not agree, not believe it, not believe that,
             but i doubt it, but i doubt that]
  supports: [because, since, as, cause, cuz, bc, b/c, due to, given, assuming, using, where, when,
             based on, considering, though, although, even though]
  remarks: [in practice, in practise, in reality, in real life, real world, real systems, real runs, realistically,
            practically, you will see, expect more, expect less, expect closer, note, nb, btw, by the way, ps, fyi, for reference,
            for comparison, for example, e.g., check, sanity check, to check, double check, verify,
            anything more,
            any more, anything longer, anything above, anything over, more than that, beyond that]
  supposes: [if, if it is not, unless, otherwise, had it, were it, if it fit, if it fitted, if it did fit,
             if it could fit]
  would: [would, would be, could have]
  seems: [at first, at first glance, at first sight, on the surface, initially, originally, naively,
          first got, first thought, looks, look, looked, seems, seem, seemed, sounds, sounding, appears,
          tempting, first attempt, first try, on paper, might think]
  contrasts: [but, however, yet, except, nevertheless]
  alternative: [or, either, maybe, perhaps, possibly, could be, might be, may be, could also be,
                might also be, may also be, may well be, might well be, could well be, alternatively,
                between, else, "±", "+-", "+/-", plus or minus]

  # What a number is of
  each: [each, apiece, per sequence, per seq, per user, per request, per stream, / seq, / sequence,
         / user, / request, / stream, one sequence, single sequence, single stream]
  total: [total, in total, total of, overall, aggregate, combined, together, altogether, in all,
          all told, sum, whole batch, entire batch, full batch, for the batch, all sequences]
  ordinal: [st, nd, rd, th]
  heading: [step, part, question, line, try, attempt, section, lecture, slide, page, lesson, week,
            problem, exercise, figure, fig, table, equation, appendix, see]
  month: [jan, feb, mar, apr, may, jun, jul, aug, sep, sept, oct, nov, dec, january, february, march,
          april, june, july, august, september, october, november, december]

  asks: [what, whats, how, why, which]
  blank: [idk, dunno, no idea, no clue, not sure, unsure, not know, not understand, not get it,
          not get this, not remember, not recall, forgot, forget, skip, skipped, pass, blank,
          left blank, no answer, unanswered, give up, gave up, stuck, lost, confused, help, todo, tbd,
          out of time, no time, not finish, not attempted, not answered, not tell, not say,
          not figure, not work it out, not solve, impossible to say, impossible to tell,
          impossible to know, impossible to determine, impossible to judge, impossible to answer,
          not possible to say, not possible to tell, not possible to know, not possible to determine,
          hard to say, hard to tell, who knows, beats me, not a clue, not enough information,
          not enough info, not covered, not learned, not learnt, not studied, no attempt, "🤷",
          too big for me, too large for me, too hard, too much for me]

  # A choice, `also` or cue that is the first of one of the next four lists stands for all of it.
  "yes": ["yes", "y", yep, yeah, yup, yea, "true", sure, sure does]
  "no": ["no", "n", nope, nah, not really, not quite, not any more, not anymore, not at all, "false",
         definitely not, certainly not, absolutely not, clearly not, of course not, obviously not,
         probably not, unfortunately not, sadly not, not even close, not a chance, no way]
  no_number: [n/a, na, n.a, n.a., n\a, not applicable, none, no ceiling, no such, no number,
              no context, undefined, not defined, not exist, no speed, no tokens]
  no_fit: [does not fit, not fit, no fit, never fit, never fits, not fitting, fails to fit,
           unable to fit, nothing fits, "fits? no", "fit? no", "fits: no", "fit: no", "fit: fail",
           "fit: fails", oom, ooms, out of memory, out of vram, too big, too large, too heavy,
           not run, not run at all, not load, not loaded, unable to load, not hold, not store, no room, no space,
           nothing left, nothing is left, no memory left, overflows, card is too small,
           gpu is too small, card too small, gpu too small, not go in, not go into,
           bigger than the card, larger than the card, bigger than the gpu,
           larger than the gpu, if it fit, if it fitted, if it did fit, if it could fit]
  # "Not enough VRAM", "the memory is too small" and "exceeds the 24 GB of memory" are no_fit too.
  memory: [memory, mem, vram, ram, hbm, room, space, capacity, gpu memory, memory of gpu,
           memory of the gpu, memory of the card, memory on the card]
  lacks: [not enough, not have enough, not has enough, no enough, insufficient, not sufficient,
          too little, too small, lack of, lacks, not big enough, not large enough, exceeded]
  exceeds: [exceeds, exceed, exceeding, more, more than, bigger than, larger than, greater than, over,
            ">", too much]
  # Phrases that only look like one above.
  topic: [each step, each token, each layer, each weight, memory bandwidth, mem bandwidth, memory bw, memory speed, memory bound, memory floor,
          memory ceiling, memory traffic, memory throughput, vram bandwidth, vram speed,
          speed of memory, speed of the memory, speed of vram, speed of the vram, velocity of memory,
          velocity of the memory, throughput of memory, throughput of the memory, rate of memory,
          rate of the memory, bandwidth of memory, bandwidth of the memory, bandwidth of the vram,
          over all, hbm bandwidth, not run that fast, not run so fast, not run faster, not run at,
          too big to read, too large to read, too big to be read, too large to be read]

  # Hints at which number counts, for the features in answers/read/features.c.
  could: [could, might, may, could be, might be, may be, could also be, might also be, may also be]
  doubts: [not sure, unsure, depends, depending, whichever, not decide, not tell, not know, no idea,
           my guesses, could also be, might also be, may also be, unless, another method, other method,
           another way, other way, either way, not agree, disagree, putting both, put both, give both,
           giving both, both answers, not choose, not pick, torn between, list both, listing both,
           as likely, equally, either may, either could, either might, either one, either is,
           not commit, not committing, so is, take your pick, one of them, one of these, toss up,
           coin flip, second guess, other guess, backup, in case, the latter, the former, somewhere,
           anywhere, if it is not, method 2, option 2, second method]
  observes: [measure, measured, measures, see, saw, observed, typically, usually, real, production,
             benchmark, benchmarks, friend, neighbour, neighbor, partner, classmate, roommate,
             slides, earlier, previous, old, original]
  without: [without, before, excluding, ignoring, forgetting, skipping, raw, starts at]
  from: [from, drops from, falls from, goes from, rises from, grows from, shrinks from, down from,
         up from]
  to: [to, down to, up to]
  varies: [with, using, "on"]
  comparative: [more, less, fewer, larger, smaller, bigger, faster, slower, higher, lower, extra,
                longer, shorter, cheaper, spare, to spare]
  adjusts: [doubling, doubled, double it, double that, halving, halved, halve, dividing, divide,
            multiplying, multiply, adding, add, subtracting, subtract, overhead, adjusted, fixed,
            short by, over by, overrun by]
  # After a number, these say that there is as much again: "80 KiB for K, and the same for V".
  doubles: [same, again, likewise, similarly, ditto, equal, identical, doubled, doubles, doubling,
            double it, double that, twice that, twice over, apiece, another, as much]
  generic: [anything, everything, claims, speeds, any claim, any speed]
  fits: [fit, fits, fitting, fitted]
  # Beside a verdict, these give no reason: "Impossible, I checked it twice".
  chatter: [classify, rate, label, judge, check, checked, checking, twice, double, sure, certain, confident, trust, gut, feeling, hunch,
            instinct, intuition, opinion, seems, honest, made, make, invented, lying, lie, lies, liar,
            nonsense, rubbish, exaggerate, exaggerated, exaggerating, marketing, hype, vendor, vendors,
            always, often, people, someone, somebody, whoever, author, poster, posted, post, tweet,
            internet, online, numbers, sums, math, maths, calculation, calculations, calculated,
            calculator, computed, work, worked, working, workings, went, go, through, doing, done, paper,
            "on paper", head, notes, notebook, sheet, see, attached, class, lecture, friend, remember,
            looked, looking, guessing, thinking, after, final, choice, mark, put, need, no need, calculate,
            check it, ran, write, writing, explain, why, know]

# Written out before anything else is read.
spellings:
  {cannot: can not, cant: can not, wont: will not, dont: do not, doesnt: does not, dosent: does not,
   dosnt: does not, doesent: does not, isnt: is not, arent: are not, wasnt: was not, aint: is not,
   didnt: did not, wouldnt: would not, couldnt: could not, shouldnt: should not, hasnt: has not,
   isnt it: is it, wouldnt it: would it, shouldnt it: should it,
   oh no: oh, havent: have not, thats: that is, theres: there is, itd: it would, itll: it will,
   youd: you would, youll: you will, gig: GB, gigs: GB, meg: MB, megs: MB, millis: ms,
   per cent: "%", a second: per second, each second: per second, every second: per second,
   s^-1: /s, s^(-1): /s, s^(−1): /s, s^−1: /s, s⁻¹: /s, "·s^-1": /s, "·s⁻¹": /s, giga bytes: gigabytes,
   milli seconds: milliseconds, half a: "0.5", half an: "0.5",
   a pair of: "2", "¢": " cents",
   watt hours: Wh, watt hour: Wh, kilowatt hours: kWh, kilowatt hour: kWh, megawatt hours: MWh,
   megawatt hour: MWh, kW·h: kWh, kW h: kWh, W·h: Wh,
   floating point operations: FLOP, "½": " 1/2", "¼": " 1/4", "¾": " 3/4", "⅓": " 1/3", "⅔": " 2/3",
   GPU hours: hours, card hours: hours, chip hours: hours, GPU days: days, "⌈": " ceil(", "⌉": ")",
   "⌊": " floor(", "⌋": ")", "√(": " sqrt(", "√": " sqrt ",
   /M tokens: &per_million /Mtok, /M tok: *per_million, /1M tokens: *per_million,
   /1M tok: *per_million, /million tokens: *per_million, /million: *per_million,
   per M tokens: *per_million, per 1M tokens: *per_million, per 1M: *per_million,
   per million tokens: *per_million, per 1 million tokens: *per_million,
   /1K tokens: &per_thousand /ktok, per 1K tokens: *per_thousand,
   per thousand tokens: *per_thousand}

# The same, but only before a number.
operators: {plus: "+", minus: "-", divided by: /, multiplied by: "*", "% of": "% *"}
# The same, but only where they start a question, which denies nothing: "isn't that 14 GB?"
questions: {isnt that: is that, wouldnt that: would that, shouldnt that: should that}

# Between an amount and a time, these make a rate, if that is what the question asks for.
rate_links: [per, "/", a, an, each, every, in, in a, in an, in each, in one, in a single, every single]
# As the amount of a rate, these are 1: "a token every 47 ms".
ones: [one, a, an]

# After a choice, these only say that it is the one: "compute is the bottleneck".
affirming:
  [bottleneck, bottlenecked, bound, constraint, constrained, limiting, factor, dominates, dominant,
   matters, decides, wins, winner, better, best, correct, choice, option, case, time, now, holds,
   applies, main, mainly, mostly, over]
# A choice just after one of these is the loser: "short over long".
outdoing: [than, over]
# Alone on a later line, these may be a program's output, and no yes or no to the question.
printed: ["true", "false"]

# A number that is said to be for each of these, or is then scaled so, is not yet the whole answer.
parts: [layer, head, expert]
scalings: [double, doubled, halve, halved, multiply, multiplied, divide, divided, times]

# After a number, these claim it, even in a remark: "in practice 15, which is my answer".
own_answer: [my answer, my final answer, our answer, our final answer, the final answer]
# These take a number further, in words: "3.2 GiB, minus the reserve leaves 2".
further_steps:
  [minus, plus, less the, after the, add the, adding, subtract, subtracting, take away, taking away,
   take off, taking off, times the, divided by, multiplied by]
# The figure beside one of these is the bound that a verdict rests on: "the ceiling is 21".
bounds: [ceiling, limit, max, maximum, roofline, upper bound, at most]
# After a count, these may add one to it: "8 cards hold 640 GB, so we need a ninth".
one_more:
  [one more, 1 more, another, an extra, one extra, 1 extra, an additional, a second, a third, a fourth,
   a fifth, a sixth, a seventh, an eighth, a ninth, a tenth, an eleventh, a twelfth, the next]

# Functions that only round: the sum in "floor(17 / 1.25) = 13" can still be checked.
roundings: [floor, ceil, round, int]

numbers:
  {zero: 0, one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10,
   eleven: 11, twelve: 12, thirteen: 13, fourteen: 14, fifteen: 15, sixteen: 16, seventeen: 17,
   eighteen: 18, nineteen: 19, twenty: 20, thirty: 30, forty: 40, fourty: 40, fifty: 50, sixty: 60,
   seventy: 70, eighty: 80, ninety: 90, hundred: 100, thousand: 1000, million: 1000000,
   billion: 1000000000}
number_links: {"and": and, point: point, and a half: half}

# A word after a number that is one slip of the keyboard from just one of these units is that unit.
unit_words:
  [tokens, token, toks, seconds, second, milliseconds, millisecond, microseconds, minutes, bytes, bits,
   kilobytes, megabytes, gigabytes, terabytes, kibibytes, mebibytes, gibibytes, tebibytes, kilobits,
   megabits, gigabits, terabits, kilobyte, megabyte, gigabyte, terabyte, kibibyte, mebibyte, gibibyte,
   thousand, million, billion]

# LaTeX commands. Any other is dropped, and what it has in braces is kept.
latex:
  {times: " × ", cdot: " × ", div: " / ", approx: " ≈ ", simeq: " ≈ ", sim: " ~ ", le: " ≤ ",
   leq: " ≤ ", ge: " ≥ ", geq: " ≥ ", lt: " < ", gt: " > ", ll: " < ", gg: " > ", ne: " ≠ ",
   neq: " ≠ ", pm: " ± ", to: " → ", rightarrow: " → ", Rightarrow: " → ", implies: " → ",
   longrightarrow: " → ", therefore: " so ", mu: µ, quad: " ", qquad: " ", lfloor: " floor(",
   rfloor: ") ", lceil: " ceil(", rceil: ") ", min: " min", max: " max", log: " log", sqrt: " sqrt ",
   boxed: " answer ", fbox: " answer "}
