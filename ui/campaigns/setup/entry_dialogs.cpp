#include "ui/campaigns/setup/entry_dialogs.h"

#include "engine/jvm/jvm_backends.h"
#include "engine/target/source_folder.h"
#include "model/file/shell_words.h"
#include "ui/campaigns/campaign_words.h"
#include "ui/session/session.h"
#include "ui/theme/wording.h"
#include "ui/widgets/form_dialog.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSpinBox>

namespace assay::ui {
namespace {

using Holds = WordsField::Holds;
using Words = CampaignWords;
using Strings = std::vector<std::string>;

// A form whose fields each edit one member of its value.
template <class Value>
class ValueForm : public FormDialog {
public:
    using FormDialog::FormDialog;

    Value value;

    WordsField& edit(std::string& member, const QString& name, Holds holds, const QString& hint)
    {
        WordsField* field = addWords(name, holds, hint);
        field->add({member});
        connect(field, &WordsField::changed, this, [field, &member] { member = field->value(); });
        return *field;
    }

    WordsField& edit(Strings& member, const QString& name, Holds holds, const QString& hint)
    {
        WordsField* field = addWords(name, holds, hint);
        if (holds == Holds::Words)
            field->line().setText(toQString(shellLine(member))); // a word may come twice
        else
            field->add(member);
        connect(field, &WordsField::changed, this, [field, &member] { member = field->values(); });
        return *field;
    }
};

void addClassPathFields(ValueForm<CampaignTarget>& form)
{
    TargetRequest& library = form.value.library;
    form.edit(library.classPath, Words::tr("Class path"), Holds::Paths,
              Words::tr("The library and then what it needs; by default the chosen target's"))
        .browseFiles(Words::tr("Choose jars"), Words::tr("Jars (*.jar)"))
        .browseFolders(Words::tr("Choose a folder of classes"));
}

void addLibraryFields(ValueForm<CampaignTarget>& form)
{
    TargetRequest& library = form.value.library;
    form.edit(library.sources, Words::tr("Sources"), Holds::Paths,
              Words::tr("Of a harness's library; by default the chosen target's, with its flags"))
        .browseFiles(Words::tr("Choose the library's sources"), {})
        .browseFolders(Words::tr("Choose the library's folder"));
    form.edit(library.projectFolder, Words::tr("Or import from"), Holds::OnePath,
              Words::tr("The library's folder, whose build scripts then run, in a copy"))
        .browseFolders(Words::tr("Choose the folder with the library's build"));
    form.edit(library.headers, Words::tr("Headers"), Holds::Paths, {})
        .browseFiles(Words::tr("Choose the library's headers"), {});
    form.edit(library.includeDirs, Words::tr("Include folders"), Holds::Paths, {})
        .browseFolders(Words::tr("Choose an include folder"));
    form.edit(library.defines, Words::tr("Defines"), Holds::Words, "NAME=VALUE");
    form.edit(library.cflags, Words::tr("Compiler flags"), Holds::Words, {});
    form.edit(library.linkLibs, Words::tr("Link libraries"), Holds::Words, "m z");
    form.edit(library.compileCommands, Words::tr("Compile commands"), Holds::OnePath, {})
        .browseFiles(Words::tr("Choose compile_commands.json"), "compile_commands.json");
    form.edit(library.name, Words::tr("Library's name"), Holds::Text, {});
    auto* language = new QComboBox;
    language->addItems({Words::tr("As its files show"), "C", "C++"});
    language->setCurrentIndex(library.language ? static_cast<int>(*library.language) + 1 : 0);
    form.addField(Words::tr("Language"), language);
    QObject::connect(language, &QComboBox::currentIndexChanged, &form, [&library](int index) {
        library.language =
            index > 0 ? std::optional(static_cast<Language>(index - 1)) : std::nullopt;
    });
}

Strings assignmentsOf(const std::map<std::string, std::string>& environment)
{
    Strings words;
    for (const auto& [name, value] : environment)
        words.push_back(name + '=' + value);
    return words;
}

std::map<std::string, std::string> environmentOf(const Strings& assignments)
{
    std::map<std::string, std::string> environment;
    for (const std::string& word : assignments) {
        const std::size_t sign = word.find('=');
        environment[word.substr(0, sign)] = sign == word.npos ? "" : word.substr(sign + 1);
    }
    return environment;
}

// A line a target: its name, then its folders.
QString replayText(const std::map<std::string, Strings>& replays)
{
    QStringList lines;
    for (const auto& [target, folders] : replays)
        lines << toQString(shellQuoted(target) + ' ' + shellLine(folders));
    return lines.join('\n');
}

std::map<std::string, Strings> replaysIn(const QString& lines)
{
    std::map<std::string, Strings> replays;
    for (const QString& line : lines.split('\n')) {
        const Strings words = splitShellLine(line.toStdString());
        if (!words.empty())
            std::copy(words.begin() + 1, words.end(), std::back_inserter(replays[words.front()]));
    }
    return replays;
}

QString fileName(const std::string& path)
{
    return pathText(Path(path).filename());
}

QString listed(QStringList parts)
{
    parts.removeAll({});
    return parts.join(" · ");
}

} // namespace

void lendLibrary(CampaignTarget& target, const Session& session)
{
    TargetRequest& library = target.library;
    const bool hasOwn = !library.sources.empty() || !library.compileCommands.empty() ||
                        !library.linkLibs.empty() || !library.projectFolder.empty() ||
                        !library.classPath.empty();
    if (hasOwn || !(isSourceFile(target.file) || isJavaFile(target.file)) || !session.target())
        return;
    TargetRequest lent = session.target()->request;
    for (const auto words : {&TargetRequest::includeDirs, &TargetRequest::defines,
                             &TargetRequest::cflags, &TargetRequest::seedDirs})
        std::ranges::copy(library.*words, std::back_inserter(lent.*words));
    library = std::move(lent);
}

void askAboutTarget(Session& session, QWidget* parent, const CampaignTarget& target,
                    std::function<void(const CampaignTarget&)> done)
{
    const bool isOfProject = !target.name.empty() && target.file.empty();
    auto* form = new ValueForm<CampaignTarget>(
        session, parent, Words::tr("Campaign Target"),
        isOfProject
            ? Words::tr("What %1 gets in this campaign, beside its own seeds and dictionary.")
                  .arg(toQString(target.name))
            : Words::tr("A hand-written harness for libFuzzer or Jazzer, or a plan's file, "
                        "which names its own library."));
    CampaignTarget& value = form->value = target;
    if (!isOfProject) {
        form->edit(value.file, Words::tr("Harness or plan"), Holds::OnePath, {})
            .browseFiles(Words::tr("Choose a harness or a plan"),
                         Words::tr("Harnesses and plans (*.c *.cc *.cpp *.cxx *.java *.json)"));
        form->edit(value.name, Words::tr("Name"), Holds::Text, Words::tr("By default the file's"));
        const bool isJava = target.file.empty()
                                ? session.target() && isJvm(session.target()->target)
                                : isJavaFile(target.file);
        (isJava ? addClassPathFields : addLibraryFields)(*form);
    }
    form->edit(value.library.seedDirs, Words::tr("More seeds"), Holds::Paths, Words::tr("Folders"))
        .browseFolders(Words::tr("Choose a folder of seeds"));
    form->edit(value.dictionary, Words::tr("Dictionary"), Holds::OnePath,
               Words::tr("A file in libFuzzer's syntax"))
        .browseFiles(Words::tr("Choose a dictionary"), Words::tr("Dictionaries (*.dict)"));
    auto* timeout = new QSpinBox;
    timeout->setRange(0, std::numeric_limits<int>::max());
    timeout->setSuffix(Words::tr(" s"));
    timeout->setSpecialValueText(Words::tr("The harness's own"));
    timeout->setValue(value.timeoutSeconds.value_or(0));
    form->addField(Words::tr("Time for one input"), timeout);
    form->ask(Words::tr("Use this target"), [=, &session, &value, done = std::move(done)] {
        if (!isOfProject && value.file.empty())
            return form->complain(Words::tr("Choose a harness's source or a plan's file."));
        if (value.name.empty())
            value.name = Path(value.file).stem().stem().string();
        value.timeoutSeconds =
            timeout->value() > 0 ? std::optional(timeout->value()) : std::nullopt;
        lendLibrary(value, session);
        done(value);
        form->accept();
    });
}

void askAboutFuzzer(Session& session, QWidget* parent, const CampaignFuzzer& fuzzer,
                    const QStringList& parents, std::function<void(const CampaignFuzzer&)> done)
{
    auto* form = new ValueForm<CampaignFuzzer>(
        session, parent, Words::tr("Campaign Fuzzer"),
        Words::tr("A variant is a fuzzer under a name of its own, with only what differs."));
    CampaignFuzzer& value = form->value = fuzzer;
    form->edit(value.id, Words::tr("Name"), Holds::Text, "libfuzzer_entropic");
    auto* base = new QComboBox;
    base->setEditable(true); // it may be defined in a folder that the campaign names
    base->addItems(parents);
    base->setCurrentText(toQString(value.base()));
    form->addField(Words::tr("Derived from"), base);
    form->edit(value.arguments, Words::tr("Arguments"), Holds::Words, "-entropic=1");
    WordsField* environment = form->addWords(Words::tr("Environment"), Holds::Words, "NAME=VALUE");
    environment->add(assignmentsOf(value.environment));
    form->edit(value.buildFlags, Words::tr("Build flags"), Holds::Words, {});
    form->edit(value.mutator, Words::tr("Mutator or fix-up"), Holds::OnePath,
               Words::tr("The source of a custom mutator, or of a checksum fix-up"))
        .browseFiles(Words::tr("Choose a mutator's source"),
                     Words::tr("Sources (*.c *.cc *.cpp *.cxx)"));
    form->edit(value.allowedTargets, Words::tr("Only on"), Holds::Words,
               Words::tr("Names of targets; by default all"));
    QPlainTextEdit* replays =
        form->addText(Words::tr("Replay"), Words::tr("To measure earlier output instead of running "
                                                     "it, a line for each target: TARGET FOLDER…"));
    replays->setPlainText(replayText(value.replayTrials));
    replays->setFixedHeight(4 * replays->fontMetrics().lineSpacing());
    form->ask(Words::tr("Use this fuzzer"), [=, &value, done = std::move(done)] {
        if (value.id.empty())
            return form->complain(Words::tr("Give it a name."));
        const std::string derivedFrom = base->currentText().trimmed().toStdString();
        value.parent = derivedFrom == value.id ? std::string() : derivedFrom;
        value.environment = environmentOf(environment->values());
        value.replayTrials = replaysIn(replays->toPlainText());
        done(value);
        form->accept();
    });
}

QString changesIn(const CampaignTarget& target)
{
    return listed({fileName(target.file), fileName(target.dictionary),
                   target.library.seedDirs.empty() ? QString() : Words::tr("more seeds"),
                   target.timeoutSeconds ? Words::tr("%1 s an input").arg(*target.timeoutSeconds)
                                         : QString()});
}

QString changesIn(const CampaignFuzzer& fuzzer)
{
    return listed({toQString(fuzzer.parent), toQString(shellLine(fuzzer.arguments)),
                   toQString(shellLine(assignmentsOf(fuzzer.environment))),
                   toQString(shellLine(fuzzer.buildFlags)), fileName(fuzzer.mutator),
                   fuzzer.allowedTargets.empty() ? QString() : Words::tr("on some targets"),
                   fuzzer.replayTrials.empty() ? QString() : Words::tr("replayed")});
}

} // namespace assay::ui
