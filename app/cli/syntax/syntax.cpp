#include "app/cli/syntax/syntax.h"

#include "model/message/texts/cli.def"

namespace assay::cli {

Take into(std::string& value)
{
    return [&value](const std::string& given) { value = given; };
}

Take into(Path& value)
{
    return [&value](const std::string& given) { value = given; };
}

Take into(Words& values)
{
    return [&values](const std::string& given) { values.push_back(given); };
}

Take into(bool& isOn)
{
    return [&isOn](const std::string& /*given*/) { isOn = true; };
}

Flag unsupported(const std::string& name, const std::string& value, const Message& why)
{
    const auto refuse = [=](const std::string& /*given*/) {
        throw Error(ErrorKind::CannotRun, text::cliUnsupported(name, why));
    };
    return {name, value, {}, refuse};
}

Error badNumber(const std::string& flag, const std::string& given, const std::string& lowest,
                const std::string& highest)
{
    const std::string longName = flag.substr(flag.rfind("--"));
    return {ErrorKind::BadInput, text::cliBadNumber(longName, given, lowest, highest)};
}

} // namespace assay::cli
