#include "widgets/debug/AnswerLabel.h"

#include "widgets/common/QtText.h"
#include "widgets/common/Theme.h"

namespace sandtable {

void selectRunningActor(Session& session, const Frame& frame, ActorIndex actor) {
    const ActorFrame* found = frame.find(actor);
    if (found == nullptr) {
        return;
    }
    const ActorDefinition& makeUp = *found->makeUp;
    if (found->isPlaced) {
        session.select(ObjectRef{ObjectKind::Actor, found->id, session.shownLevel()});
    } else {
        session.pickActor(actor);
        session.select(ObjectRef{ObjectKind::Archetype,
                                 makeUp.archetype.empty() ? makeUp.id : makeUp.archetype});
    }
}

AnswerLabel::AnswerLabel(Session& session, Player& player) : m_session(session), m_player(player) {
    setWordWrap(true);
    setTextFormat(Qt::RichText);
    setTextInteractionFlags(Qt::TextBrowserInteraction);
    setContentsMargins(10, 6, 10, 6);
    hide();
    connect(this, &QLabel::linkActivated, this, &AnswerLabel::followLink);
}

void AnswerLabel::setAnswer(const Answer& answer) {
    m_answer = answer;
    QString html;
    for (std::size_t place = 0; place < answer.phrases.size(); ++place) {
        const Phrase& phrase = answer.phrases[place];
        const QString words = toQt(phrase.text).toHtmlEscaped();
        html += phrase.isLink()
                    ? QString(R"(<a href="%1" style="color: %2; text-decoration: none">%3</a>)")
                          .arg(QString::number(place), Theme::current().accent.name(), words)
                    : words;
    }
    setText(html);
    setVisible(!html.isEmpty());
    Q_EMIT answered();
}

void AnswerLabel::followLink(const QString& link) {
    const Phrase phrase = m_answer.phrases.at(link.toUInt());
    if (phrase.tick) {
        m_player.runTo(*phrase.tick);
        return;
    }
    if (phrase.actor && m_player.frame()) {
        selectRunningActor(m_session, *m_player.frame(), *phrase.actor);
    } else {
        m_session.select(ObjectRef{ObjectKind::Node, phrase.node, phrase.graph});
    }
    Q_EMIT revealed();
}

} // namespace sandtable
