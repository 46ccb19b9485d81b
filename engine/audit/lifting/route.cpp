#include "engine/audit/lifting/route.h"

#include <set>

namespace assay::lifting {

Held Route::pop()
{
    Held top = std::move(stack.back());
    stack.pop_back();
    return top;
}

std::vector<Held> Route::pop(std::size_t count)
{
    std::vector<Held> top(stack.end() - static_cast<std::ptrdiff_t>(count), stack.end());
    stack.resize(stack.size() - count);
    return top;
}

void append(Routes& routes, Routes more)
{
    std::ranges::move(more, std::back_inserter(routes));
}

int World::addTerm(Term term)
{
    terms.push_back(std::move(term));
    return static_cast<int>(terms.size()) - 1;
}

int World::termNamed(const std::string& key)
{
    const auto [known, isNew] = m_named.try_emplace(key);
    if (isNew)
        known->second = addTerm();
    return known->second;
}

int World::addObject(Object object)
{
    objects.push_back(std::move(object));
    return static_cast<int>(objects.size()) - 1;
}

Range World::rangeOf(const Route& route, Amount amount) const
{
    const auto found = route.ranges.find(amount.term);
    Range range = found == route.ranges.end() ? terms[amount.term].range : found->second;
    const std::int64_t offset = std::clamp(amount.offset, -Range::far, Range::far);
    range.low += offset;
    range.high += offset;
    range.excludesZero = range.excludesZero && offset == 0;
    return range;
}

void World::blur(Route& route, int term) const
{
    std::set<int> left{term};
    // A term is always made after its sources.
    while (!left.empty() && *left.rbegin() != 0) {
        const int next = left.extract(std::prev(left.end())).value();
        if (Range range = rangeOf(route, {next}); range.isFirm) {
            range.isFirm = false;
            route.ranges[next] = range;
        }
        left.insert(terms[next].sources.begin(), terms[next].sources.end());
    }
}

bool World::isMissing(const Route& route, int object) const
{
    const Object& it = objects[object];
    const Range range = rangeOf(route, {it.term});
    return it.term != 0 && it.storage != Storage::Inline &&
           (it.maker == Maker::Descriptor ? range.high < 0 : range.isZero());
}

bool World::isPresent(const Route& route, int object) const
{
    return objects[object].term == 0 || rangeOf(route, {objects[object].term}).isNotZero();
}

bool World::isOwed(const Route& route, int object) const
{
    const auto status = route.statuses.find(object);
    return objects[object].isOwned && status != route.statuses.end() &&
           status->second.life == Life::Held && !isMissing(route, object);
}

int World::madeBy(const Held& held) const
{
    const bool isMade = held.sort == Sort::Pointer && held.field.empty() &&
                        objects[held.object].kind == ObjectKind::Made;
    return isMade ? held.object : -1;
}

Taint World::taintOf(const Route& route, const Held& held, int depth) const
{
    Taint taint = held.taint;
    if (const auto file = route.files.find(held.text);
        held.sort == Sort::Text && file != route.files.end())
        return file->second;
    if (held.sort != Sort::Pointer)
        return taint;
    if (const auto status = route.statuses.find(held.object); status != route.statuses.end())
        taint = std::max(taint, status->second.taint);
    for (auto cell = route.cells.lower_bound({held.object, ""});
         depth > 0 && taint != Taint::Bytes && cell != route.cells.end() &&
         cell->first.first == held.object;
         ++cell)
        taint = std::max(taint, taintOf(route, cell->second, depth - 1));
    return taint;
}

bool isCleared(const Route& route, const Held& held)
{
    const auto status = route.statuses.find(held.cleared);
    return held.isNull() && status != route.statuses.end() && status->second.life == Life::Released;
}

std::vector<std::pair<Cell, Held>> cellsIn(const Route& route, int object, const std::string& field)
{
    std::vector<std::pair<Cell, Held>> found;
    for (auto cell = route.cells.lower_bound({object, field});
         cell != route.cells.end() && cell->first.first == object &&
         cell->first.second.starts_with(field);
         ++cell) {
        const std::string& name = cell->first.second;
        if (name.size() == field.size() || name[field.size()] == '.' || name[field.size()] == '[')
            found.emplace_back(*cell);
    }
    return found;
}

} // namespace assay::lifting
