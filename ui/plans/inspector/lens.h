// Points at one value inside a plan: it reads it in the plan on screen, and finds it again in a
// copy that is being changed.
#pragma once

#include "model/plan/plan.h"

namespace assay::ui {

template <class T>
struct Lens {
    const T* value = nullptr; // valid only while the form is being described
    std::function<T*(Plan&)> locate;

    const T& operator*() const { return *value; }
    const T* operator->() const { return value; }
    explicit operator bool() const { return value != nullptr; }

    // `find` takes a T, const or not, and gives a pointer into it, or null.
    template <class Find>
    auto into(Find find) const
    {
        using Part = std::remove_pointer_t<std::invoke_result_t<Find, T&>>;
        return Lens<Part>{value ? find(*value) : nullptr, [outer = locate, find](Plan& plan) {
                              T* whole = outer(plan);
                              return whole ? find(*whole) : nullptr;
                          }};
    }

    template <class Part, class Whole>
    Lens<Part> operator[](Part Whole::* member) const
    {
        return into([member](auto& whole) { return &(whole.*member); });
    }

    template <class Alternative>
    Lens<Alternative> as() const
    {
        return into([](auto& variant) { return std::get_if<Alternative>(&variant); });
    }

    auto content() const
    {
        return into([](auto& optional) { return optional ? &*optional : nullptr; });
    }

    template <class Item>
    Lens<Item> where(std::string Item::* key, const std::string& wanted) const
    {
        return into([key, wanted](auto& items) {
            const auto found = std::ranges::find(items, wanted, key);
            return found == items.end() ? nullptr : &*found;
        });
    }
};

inline Lens<Plan> lensOn(const Plan& plan)
{
    return {&plan, [](Plan& copy) { return &copy; }};
}

inline Lens<Step> lensOnStep(const Plan& plan, const std::string& id)
{
    return {plan.step(id), [id](Plan& copy) { return const_cast<Step*>(copy.step(id)); }};
}

inline Lens<Function> lensOnFunction(const Plan& plan, const std::string& key)
{
    return {plan.function(key),
            [key](Plan& copy) { return const_cast<Function*>(copy.function(key)); }};
}

} // namespace assay::ui
