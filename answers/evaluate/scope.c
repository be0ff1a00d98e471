#include "answers/evaluate/scope.h"

#include "answers/base/lent.h"

enum { USUAL_NAMES = 40 }; /* room that saves growing */

const Binding *scope_find(const Scope *scope, const char *name) {
    for (guint i = 0; i < scope->bindings->len; i++) {
        const Binding *binding = &g_array_index(scope->bindings, Binding, i);
        if (binding->name == name) {
            return binding;
        }
    }
    return NULL;
}

static void bind_all(Scope *scope, const GPtrArray *givens, const Given *via, bool assumed) {
    const guint first = scope->bindings->len;
    g_array_set_size(scope->bindings, first + givens->len);
    for (guint i = 0; i < givens->len; i++) {
        const Given *given = givens->pdata[i];
        g_array_index(scope->bindings, Binding, first + i) =
            (Binding){given->name, given, via, assumed};
    }
}

Scope *scope_new(const FormulaSheet *sheet, const GPtrArray *givens, GPtrArray *arguments) {
    Scope *scope = g_new0(Scope, 1);
    scope->givens = g_ptr_array_new();
    scope->arguments = arguments;
    scope->bindings = g_array_sized_new(FALSE, FALSE, sizeof(Binding), USUAL_NAMES);
    g_ptr_array_extend(scope->givens, lent(givens), NULL, NULL);
    /* `name(model=x)` means that model, even where the caller has its own `params`. */
    for (guint i = 0; arguments != NULL && i < arguments->len; i++) {
        const Preset *preset = ((const Given *)arguments->pdata[i])->preset;
        for (guint j = 0; preset != NULL && j < preset->givens->len; j++) {
            g_ptr_array_remove(
                scope->givens,
                givens_find(scope->givens, ((const Given *)preset->givens->pdata[j])->name));
        }
    }
    for (guint i = 0; arguments != NULL && i < arguments->len; i++) {
        givens_put(scope->givens, arguments->pdata[i]);
    }
    bind_all(scope, scope->givens, NULL, false);
    for (guint i = sheet->kinds->len; i-- > 0;) {
        const Definition *kind = sheet->kinds->pdata[i];
        const Binding *found = scope_find(scope, kind->name);
        const Binding chosen =
            found != NULL ? *found : (Binding){kind->name, kind->default_given, NULL, true};
        if (chosen.given != NULL && chosen.given->preset != NULL) {
            bind_all(scope, chosen.given->preset->givens,
                     chosen.via != NULL ? chosen.via : chosen.given, chosen.assumed);
        }
    }
    return scope;
}

void scope_free(Scope *scope) {
    g_ptr_array_unref(scope->givens);
    g_clear_pointer(&scope->arguments, g_ptr_array_unref);
    g_array_unref(scope->bindings);
    g_free(scope);
}
