// Lets a test look at the Error that some work ends in.
#pragma once

#include "model/message/error.h"

#include <functional>
#include <ostream>

namespace assay::test {

// Its message in English, or "" if the work does not fail.
inline std::string failureOf(const std::function<void()>& work)
{
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    return "";
}

// The Error itself. Work that does not fail ends the test.
inline Error errorOf(const std::function<void()>& work)
{
    try {
        work();
    } catch (const Error& error) {
        return error;
    }
    throw std::logic_error("the work was meant to fail");
}

// `CHECK(message == Mentioning("part"))` prints the whole message when it fails.
struct Mentioning {
    explicit Mentioning(std::string_view wanted) : part(wanted) {}

    std::string_view part;

    bool operator==(const std::string& whole) const
    {
        return whole.find(part) != std::string::npos;
    }
    friend std::ostream& operator<<(std::ostream& out, const Mentioning& each)
    {
        return out << each.part;
    }
};

} // namespace assay::test
