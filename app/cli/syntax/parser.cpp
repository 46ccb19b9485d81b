#include "app/cli/syntax/parser.h"

#include "model/message/texts/cli.def"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace assay::cli {
namespace {

CLI::Option* declare(CLI::App& app, const Operand& operand)
{
    CLI::Option* option = app.add_option(operand.name);
    return operand.repeats == Repeats::Yes ? option->allow_extra_args()->take_all() : option;
}

CLI::Option* declare(CLI::App& app, const Flag& flag)
{
    if (flag.value.empty())
        return app.add_flag(flag.names)->disable_flag_override();
    return app.add_option(flag.names)->take_all();
}

void handOver(const CLI::Option& option, const Take& take)
{
    for (const std::string& value : option.results())
        take(value);
}

void rejectLeftovers(const std::string& verb, const Words& leftovers)
{
    for (const std::string& word : leftovers) {
        if (word == "--")
            continue;
        throw Error(ErrorKind::BadInput, word.starts_with('-')
                                             ? text::cliUnknownFlag(verb, word)
                                             : text::cliExtraArgument(verb, word));
    }
}

} // namespace

void parse(const std::string& verb, const Syntax& syntax, Words arguments)
{
    CLI::App app;
    app.allow_extras();
    std::vector<std::pair<const CLI::Option*, const Take*>> declared;
    for (const Operand& operand : syntax.operands)
        declared.emplace_back(declare(app, operand), &operand.take);
    for (const Flag& flag : syntax.flags)
        declared.emplace_back(declare(app, flag), &flag.take);

    try {
        std::ranges::reverse(arguments); // CLI11 takes them from the back
        app.parse(arguments);
    } catch (const CLI::CallForHelp&) {
        throw HelpWanted(syntax);
    } catch (const CLI::ArgumentMismatch& mismatch) {
        const std::string_view what = mismatch.what();
        throw Error(ErrorKind::BadInput,
                    text::cliWrongValueCount(verb, what.substr(0, what.find_first_of(": "))));
    } catch (const CLI::ParseError& failure) {
        throw Error(ErrorKind::BadInput, text::cliBadUsage(verb, failure.what()));
    }
    rejectLeftovers(verb, app.remaining());
    for (const auto& [option, take] : declared)
        handOver(*option, *take);
}

} // namespace assay::cli
