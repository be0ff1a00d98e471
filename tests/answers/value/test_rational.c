/* The short cuts for small fractions, held against GMP. All draws are seeded. */
#include "support/testing.h"

#include <string.h>

enum { SEED = 31, FRACTIONS = 20000 };

/* A number of any size, often with many twos and fives in it. */
static uint64_t draw(GRand *random) {
    uint64_t number = ((uint64_t)g_rand_int(random) << 32 | g_rand_int(random)) >>
                      g_rand_int_range(random, 0, 64);
    for (int i = g_rand_int_range(random, -8, 20); i > 0 && number < UINT64_MAX / 10; i--) {
        number *= (const uint64_t[]){2, 5, 10}[g_rand_int_range(random, 0, 3)];
    }
    return MAX(number, 1);
}

static void a_fraction_is_in_its_lowest_terms(void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    mpq_t expected;
    mpq_init(expected);
    (void)state;
    for (int i = 0; i < FRACTIONS; i++) {
        const uint64_t above = draw(random);
        const uint64_t below = draw(random);
        const Rational number = rational_of(above, below);
        mpq_set_ui(expected, above, below);
        mpq_canonicalize(expected);
        assert_int_equal(number.numerator[0], mpz_get_ui(mpq_numref(expected)));
        assert_int_equal(number.denominator[0], mpz_get_ui(mpq_denref(expected)));
    }
    mpq_clear(expected);
}

/* Now and then it is zero or negative. */
static Rational draw_fraction(GRand *random, mpq_t same) {
    const int kind = g_rand_int_range(random, 0, 10);
    const uint64_t above = kind == 0 ? 0 : draw(random);
    const uint64_t below = draw(random);
    const Rational number = rational_of(above, below);
    mpq_set_ui(same, above, below);
    mpq_canonicalize(same);
    if (kind == 1) {
        mpq_neg(same, same);
    }
    return kind == 1 ? rational_negate(&number) : number;
}

static void assert_same(const Rational *number, const mpq_t expected) {
    mpz_t part;
    assert_int_equal(mpz_cmp(mpz_roinit_n(part, number->numerator, number->numerator_size),
                             mpq_numref(expected)),
                     0);
    assert_int_equal(mpz_cmp(mpz_roinit_n(part, number->denominator, number->denominator_size),
                             mpq_denref(expected)),
                     0);
}

static void the_four_operations_agree_with_gmp(void **state) {
    static const struct {
        Rational (*ours)(const Rational *, const Rational *);
        void (*theirs)(mpq_ptr, mpq_srcptr, mpq_srcptr);
    } operations[] = {{rational_add, mpq_add},
                      {rational_subtract, mpq_sub},
                      {rational_multiply, mpq_mul},
                      {rational_divide, mpq_div}};
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    mpq_t a;
    mpq_t b;
    mpq_inits(a, b, NULL);
    (void)state;
    for (size_t i = 0; i < FRACTIONS; i++) {
        const size_t which = i % G_N_ELEMENTS(operations);
        const Rational left = draw_fraction(random, a);
        const Rational right = draw_fraction(random, b);
        const Rational result = operations[which].ours(&left, &right);
        if (operations[which].ours == rational_divide && mpq_sgn(b) == 0) {
            assert_false(rational_is_valid(&result));
        } else {
            operations[which].theirs(a, a, b);
            assert_same(&result, a);
        }
    }
    mpq_clears(a, b, NULL);
}

static void a_number_lies_between_its_powers_of_ten(void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    const Rational one = rational_of(1, 1);
    (void)state;
    for (int i = 0; i < FRACTIONS; i++) {
        const Rational number = rational_of(draw(random), draw(random));
        const Rational low = rational_shift(&one, rational_magnitude(&number));
        const Rational high = rational_shift(&low, 1);
        assert_true(rational_compare(&low, &number) <= 0 && rational_compare(&number, &high) < 0);
    }
}

static void digits_are_written_whatever_the_size(void **state) {
    const Rational largest_small = rational_of(UINT64_MAX, 1);
    const Rational zero = rational_of(0, 7);
    const Rational two = rational_of(2, 1);
    const Rational largest = rational_power(&two, RATIONAL_BITS - 1);
    const RationalDigits digits[] = {rational_digits(&zero), rational_digits(&largest_small),
                                     rational_digits(&largest)};
    (void)state;
    assert_string_equal(digits[0].text, "0");
    assert_string_equal(digits[1].text, "18446744073709551615");
    assert_int_equal(strlen(digits[2].text), 116);
}

static void nothing_is_divided_by_zero(void **state) {
    const Rational number = rational_of(3, 0);
    (void)state;
    assert_false(rational_is_valid(&number));
    assert_int_equal(rational_sign(&number), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fraction_is_in_its_lowest_terms),
        cmocka_unit_test(the_four_operations_agree_with_gmp),
        cmocka_unit_test(a_number_lies_between_its_powers_of_ten),
        cmocka_unit_test(digits_are_written_whatever_the_size),
        cmocka_unit_test(nothing_is_divided_by_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
