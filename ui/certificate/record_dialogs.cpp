#include "ui/certificate/record_dialogs.h"

#include "engine/verify/diff.h"
#include "engine/verify/signing.h"
#include "engine/verify/verify.h"
#include "ui/certificate/record_dialog.h"
#include "ui/session/session.h"
#include "ui/theme/icons.h"
#include "ui/theme/looks.h"
#include "ui/theme/wording.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/sheet.h"

#include <QCheckBox>
#include <QCoreApplication>
#include <QLineEdit>

namespace assay::ui {
namespace {

struct RecordText {
    Q_DECLARE_TR_FUNCTIONS(RecordText)
};

constexpr std::size_t mostLines = 100;

// A checkout may differ in thousands of files, and each line is a widget.
class Lines {
public:
    void add(const QIcon& icon, const QString& text, const QString& detail = {})
    {
        if (++m_count <= mostLines)
            m_column->addLayout(makeItem(icon, text, detail));
    }

    QLayout* finish(const std::vector<Message>& notes)
    {
        for (const Message& note : notes)
            add(lookOf(Severity::Info).icon(), translated(note));
        if (m_count > mostLines)
            m_column->addWidget(makeLabel(
                RecordText::tr("Not listed: %L1 more").arg(m_count - mostLines), TextStyle::Muted));
        m_column->addStretch(1);
        return m_column;
    }

private:
    QVBoxLayout* m_column = makeColumn({}, spacing::wide);
    std::size_t m_count = 0;
};

QString summaryOf(const Verification& result)
{
    return result.valid() ? RecordText::tr("Valid, as far as it was checked.")
                          : RecordText::tr("Not valid. Problems: %1.").arg(result.problems.size());
}

QLayout* detailsOf(const Verification& result)
{
    Lines lines;
    for (const AspectCheck& check : result.checks) {
        const Look look = lookOf(check.outcome);
        lines.add(look.icon(),
                  RecordText::tr("%1: %2").arg(translated(titleOf(check.aspect)), look.label),
                  translated(check.account));
    }
    for (const VerifyProblem& problem : result.problems)
        lines.add(lookOf(Severity::Block).icon(), translated(problem.message));
    return lines.finish(result.notes);
}

QString summaryOf(const CertificateDiff& diff)
{
    return (diff.dropped() ? RecordText::tr("Coverage or reach has dropped. Changes: %1.")
                           : RecordText::tr("Neither coverage nor reach has dropped. Changes: %1."))
        .arg(diff.changes.size());
}

QLayout* detailsOf(const CertificateDiff& diff)
{
    Lines lines;
    for (const CertificateChange& change : diff.changes)
        lines.add(change.dropped ? lookOf(Outcome::Fail).icon() : themedIcon("diff", Colour::Muted),
                  translated(change.message));
    return lines.finish(diff.notes);
}

class VerifyDialog : public RecordDialog {
public:
    VerifyDialog(Session& session, const Path& shown, QWidget* parent)
        : RecordDialog(session.jobs(), RecordText::tr("Verify a Certificate"),
                       RecordText::tr("Is it intact, and does it still describe the sources?"),
                       parent),
          m_backends(session.backends()),
          m_certificate(addPath(RecordText::tr("Certificate"), Wants::File, {}, shown)),
          m_root(addPath(RecordText::tr("Checkout"), Wants::Folder,
                         RecordText::tr("the folder where it was certified"))),
          m_key(addPath(RecordText::tr("Public key"), Wants::File,
                        RecordText::tr("none: the signer is not checked"))),
          m_rerun(addSwitch(RecordText::tr("Build it and run the gates again"))),
          m_trust(addSwitch(RecordText::tr("Even if its plan could run code outside the sandbox")))
    {
        m_trust->setEnabled(false);
        connect(m_rerun, &QCheckBox::toggled, m_trust, &QWidget::setEnabled);
        makePrimary(addButton(RecordText::tr("Verify"), {m_certificate}, [this] { run(); }));
    }

private:
    QCheckBox* addSwitch(const QString& text)
    {
        auto* box = new QCheckBox(text);
        box->setAccessibleName(text);
        addRow(box);
        return box;
    }

    void run()
    {
        const VerifyRequest request{pathIn(m_certificate), pathIn(m_root), pathIn(m_key),
                                    m_rerun->isChecked(),
                                    m_rerun->isChecked() && m_trust->isChecked()};
        const auto result = std::make_shared<Verification>();
        start({RecordText::tr("Verify a certificate"),
               {commandFor(request)},
               [request, result, backends = m_backends](const Job& job) {
                   return summaryOf(*result = verify(request, backends, job));
               }},
              [this, result] {
                  conclude(lookOf(result->valid() ? Outcome::Pass : Outcome::Fail),
                           summaryOf(*result), detailsOf(*result));
              });
    }

    Backends m_backends;
    QLineEdit* m_certificate;
    QLineEdit* m_root;
    QLineEdit* m_key;
    QCheckBox* m_rerun;
    QCheckBox* m_trust;
};

class CompareDialog : public RecordDialog {
public:
    CompareDialog(Session& session, const Path& shown, QWidget* parent)
        : RecordDialog(session.jobs(), RecordText::tr("Compare Certificates"),
                       RecordText::tr("What changed, and has coverage or reach dropped?"), parent),
          m_before(addPath(RecordText::tr("Earlier"), Wants::File)),
          m_after(addPath(RecordText::tr("Later"), Wants::File, {}, shown))
    {
        makePrimary(addButton(RecordText::tr("Compare"), {m_before, m_after}, [this] { run(); }));
    }

private:
    void run()
    {
        const DiffRequest request{pathIn(m_before), pathIn(m_after)};
        const auto diff = std::make_shared<CertificateDiff>();
        start(
            {RecordText::tr("Compare two certificates"),
             {commandFor(request)},
             [request, diff](const Job&) { return summaryOf(*diff = diffCertificates(request)); }},
            [this, diff] {
                conclude(lookOf(diff->dropped() ? Outcome::Fail : Outcome::Pass), summaryOf(*diff),
                         detailsOf(*diff));
            });
    }

    QLineEdit* m_before;
    QLineEdit* m_after;
};

class SignDialog : public RecordDialog {
public:
    SignDialog(Session& session, const Path& shown, QWidget* parent,
               std::function<void()> whenSigned)
        : RecordDialog(session.jobs(), RecordText::tr("Sign a Certificate"),
                       RecordText::tr("With your public key, anyone can then tell that it is yours "
                                      "and unchanged. Exports carry the signature."),
                       parent),
          m_certificate(addPath(RecordText::tr("Certificate"), Wants::File, {}, shown)),
          m_key(addPath(RecordText::tr("Private key"), Wants::File,
                        RecordText::tr("an Ed25519 key in a PEM file"))),
          m_whenSigned(std::move(whenSigned))
    {
        addButton(RecordText::tr("Make a key…"), {}, [this] {
            askWhereToSave(this, RecordText::tr("Save the Private Key"), "assay-key.pem",
                           [this](const Path& file) { makeKey(file); });
        });
        makePrimary(addButton(RecordText::tr("Sign"), {m_certificate, m_key}, [this] { sign(); }));
    }

private:
    void makeKey(const Path& file)
    {
        const auto said = std::make_shared<QString>();
        start({RecordText::tr("Make a signing key"),
               {{"assay", "keygen", file}},
               [file, said](const Job&) {
                   return *said = RecordText::tr("The key to give to others is %1.")
                                      .arg(shortPath(generateKeys(file).publicKey));
               }},
              [this, file, said] {
                  m_key->setText(pathText(file));
                  conclude(lookOf(Severity::Info), *said);
              });
    }

    void sign()
    {
        const auto said = std::make_shared<QString>();
        start({RecordText::tr("Sign a certificate"),
               {{"assay", "sign", pathIn(m_certificate), "--key", pathIn(m_key)}},
               [file = pathIn(m_certificate), key = pathIn(m_key), said](const Job&) {
                   return *said = RecordText::tr("The signature is %1.")
                                      .arg(shortPath(signCertificate(file, key)));
               }},
              [this, said] {
                  conclude(lookOf(Outcome::Pass), *said);
                  m_whenSigned();
              });
    }

    QLineEdit* m_certificate;
    QLineEdit* m_key;
    std::function<void()> m_whenSigned;
};

} // namespace

void askToVerify(Session& session, const Path& shown, QWidget* parent)
{
    (new VerifyDialog(session, shown, parent))->show();
}

void askToCompare(Session& session, const Path& shown, QWidget* parent)
{
    (new CompareDialog(session, shown, parent))->show();
}

void askToSign(Session& session, const Path& shown, QWidget* parent,
               std::function<void()> whenSigned)
{
    (new SignDialog(session, shown, parent, std::move(whenSigned)))->show();
}

} // namespace assay::ui
