#include "widgets/shell/FuzzyMatch.h"

#include <QStringList>

#include <algorithm>

namespace sandtable {
namespace {

bool startsWord(const QString& text, qsizetype index) {
    return index == 0 || !text[index - 1].isLetterOrNumber();
}

/// For the letters of `word` from `start` on. 0 if they are not all there, in order.
int scoreFrom(const QString& word, const QString& text, qsizetype start) {
    if (QStringView(text).sliced(start).startsWith(word)) {
        return startsWord(text, start) ? 100 - std::min(static_cast<int>(start), 10) : 55;
    }
    if (!startsWord(text, start) || text[start] != word[0]) {
        return 0;
    }
    int score = 50;
    qsizetype place = start;
    for (const QChar letter : word.sliced(1)) {
        const qsizetype next = text.indexOf(letter, place + 1);
        if (next < 0) {
            return 0;
        }
        // Initials are as good as letters in a row.
        score -= next == place + 1 || startsWord(text, next) ? 0 : 8;
        place = next;
    }
    return std::max(score, 1);
}

int scoreOfWord(const QString& word, const QString& text) {
    int best = 0;
    for (qsizetype start = 0; start < text.size(); ++start) {
        best = std::max(best, scoreFrom(word, text, start));
    }
    return best;
}

} // namespace

std::optional<int> fuzzyScore(const QString& query, const QString& name, const QString& context) {
    int total = 0;
    for (const QString& word : query.toCaseFolded().split(' ', Qt::SkipEmptyParts)) {
        const int score = std::max(scoreOfWord(word, name.toCaseFolded()),
                                   context.contains(word, Qt::CaseInsensitive) ? 45 : 0);
        if (score == 0) {
            return std::nullopt;
        }
        total += score;
    }
    // Of equal matches, the shortest name is the likeliest.
    return total == 0 ? 0 : (total * 100) - std::min(static_cast<int>(name.size()), 99);
}

} // namespace sandtable
