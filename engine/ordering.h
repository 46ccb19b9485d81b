// Orderings that keep equal items as they were. Those of libstdc++ 12 draw a warning from clang.
#pragma once

#include <algorithm>
#include <vector>

namespace assay {

// By `key`, the smallest first.
template <class Item, class Key>
void sortStably(std::vector<Item>& items, Key key)
{
    std::vector<std::pair<decltype(key(items.front())), std::size_t>> order;
    order.reserve(items.size());
    for (std::size_t index = 0; index < items.size(); ++index)
        order.emplace_back(key(items[index]), index);
    std::ranges::sort(order);
    std::vector<Item> sorted;
    sorted.reserve(items.size());
    for (const auto& [ignored, index] : order)
        sorted.push_back(std::move(items[index]));
    items = std::move(sorted);
}

template <class Item, class Test>
void moveToFront(std::vector<Item>& items, Test test)
{
    sortStably(items, [&](const Item& item) { return !test(item); });
}

} // namespace assay
