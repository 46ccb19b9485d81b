// Values as bytes, between Assay and its assay-parse helper. Both ends come from one build, so
// members travel as they lie in memory, in the order that `Members::transfer(stream, whole)` gives.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <ranges>
#include <string>

namespace assay {

template <class Members>
struct Packer {
    std::string bytes;

    void all(const auto&... values) { (one(values), ...); }

    template <class T>
    void one(const T& value)
    {
        if constexpr (std::is_scalar_v<T>) {
            bytes.append(std::string_view(std::bit_cast<std::array<char, sizeof(T)>>(value).data(),
                                          sizeof(T)));
        } else if constexpr (std::same_as<T, std::string>) {
            one(static_cast<std::uint32_t>(value.size()));
            bytes += value;
        } else if constexpr (std::ranges::range<T>) {
            one(static_cast<std::uint32_t>(value.size()));
            for (const auto& item : value)
                one(item);
        } else if constexpr (requires { value.has_value(); }) {
            one(value.has_value());
            if (value)
                one(*value);
        } else {
            Members::transfer(*this, value);
        }
    }
};

// Past the end of the bytes, everything is zero.
template <class Members>
struct Unpacker {
    std::string_view bytes;

    void all(auto&... values) { (one(values), ...); }

    template <class T>
    void one(T& value)
    {
        if constexpr (std::is_scalar_v<T>) {
            if (bytes.size() >= sizeof(T))
                std::memcpy(&value, bytes.data(), sizeof(T));
            bytes.remove_prefix(std::min(sizeof(T), bytes.size()));
        } else if constexpr (std::same_as<T, std::string>) {
            const std::size_t size = count();
            value = bytes.substr(0, size);
            bytes.remove_prefix(size);
        } else if constexpr (std::ranges::range<T>) {
            value.resize(count());
            for (auto& item : value)
                one(item);
        } else if constexpr (requires { value.has_value(); }) {
            bool isThere = false;
            one(isThere);
            if (isThere)
                one(value.emplace());
        } else {
            Members::transfer(*this, value);
        }
    }

private:
    std::size_t count()
    {
        std::uint32_t size = 0;
        one(size);
        return std::min<std::size_t>(size, bytes.size());
    }
};

} // namespace assay
