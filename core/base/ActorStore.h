#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <limits>
#include <numeric>
#include <optional>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

namespace sandtable {

/// An actor's number, which gives its place in actor order. No number is used twice in a run.
using ActorIndex = std::uint32_t;

/// One value for each of some actors, packed together in actor order.
///
/// Adding and removing take constant time, and may leave gaps or disorder until `tidy`. Memory
/// follows the actors that are there, however many have come and gone.
template <class T>
class ActorStore {
public:
    /// Replaces any value that the actor has. It ends all references into the store.
    T& add(ActorIndex actor, T value) {
        if (T* present = find(actor)) {
            return *present = std::move(value);
        }
        if (m_values.size() > (2 * m_size) + pageSize) {
            tidy();
        }
        m_isTidy = m_isTidy && (m_actors.empty() || m_actors.back() < actor);
        m_pages.resize(std::max(m_pages.size(), (actor / pageSize) + 1));
        Page& page = m_pages[actor / pageSize];
        page.places.resize(pageSize, nowhere);
        page.places[actor % pageSize] = static_cast<std::uint32_t>(m_values.size());
        ++page.used;
        ++m_size;
        m_actors.push_back(actor);
        return m_values.emplace_back(std::move(value));
    }

    /// Whether it was there. Its value lasts until `tidy`.
    bool remove(ActorIndex actor) {
        const std::uint32_t place = placeOf(actor);
        if (place == nowhere) {
            return false;
        }
        Page& page = m_pages[actor / pageSize];
        page.places[actor % pageSize] = m_actors[place] = nowhere;
        if (--page.used == 0) {
            page = Page();
        }
        --m_size;
        m_isTidy = false;
        return true;
    }

    void clear() { *this = ActorStore(); }

    /// Closes the gaps and restores actor order. If there were any, it ends all references.
    void tidy() {
        if (std::exchange(m_isTidy, true)) {
            return;
        }
        std::size_t kept = 0;
        for (std::size_t place = 0; place < m_values.size(); ++place) {
            if (m_actors[place] != nowhere && kept++ != place) {
                m_actors[kept - 1] = m_actors[place];
                m_values[kept - 1] = std::move(m_values[place]);
            }
        }
        m_actors.resize(kept);
        m_values.erase(m_values.begin() + kept, m_values.end());
        if (!std::ranges::is_sorted(m_actors)) {
            sort();
        }
        for (std::uint32_t place = 0; place < kept; ++place) {
            m_pages[m_actors[place] / pageSize].places[m_actors[place] % pageSize] = place;
        }
    }

    std::size_t size() const { return m_size; }
    bool has(ActorIndex actor) const { return placeOf(actor) != nowhere; }

    /// The first actor that is there, from this one on. The store need not be tidy.
    std::optional<ActorIndex> firstFrom(std::size_t actor) const {
        while (actor / pageSize < m_pages.size() && !has(actor)) {
            actor += m_pages[actor / pageSize].used > 0 ? 1 : pageSize - (actor % pageSize);
        }
        return actor / pageSize < m_pages.size() ? std::optional<ActorIndex>(actor) : std::nullopt;
    }
    T* find(ActorIndex actor) { return const_cast<T*>(std::as_const(*this).find(actor)); }
    const T* find(ActorIndex actor) const {
        const std::uint32_t place = placeOf(actor);
        return place == nowhere ? nullptr : &m_values[place];
    }

    /// For an actor that is there.
    T& operator[](ActorIndex actor) { return m_values[placeOf(actor)]; }
    const T& operator[](ActorIndex actor) const { return m_values[placeOf(actor)]; }

    // Side by side, in actor order. Only for a store that is tidy.

    std::span<const ActorIndex> actors() const {
        assert(m_isTidy);
        return m_actors;
    }
    std::span<T> values() {
        assert(m_isTidy);
        return m_values;
    }
    std::span<const T> values() const {
        assert(m_isTidy);
        return m_values;
    }

    /// Calls `visit(actor, value)` in actor order. It may remove actors, but not add any.
    template <class Visit>
    void forEach(const Visit& visit) {
        tidy();
        for (std::size_t place = 0; place < m_values.size(); ++place) {
            if (m_actors[place] != nowhere) {
                visit(m_actors[place], m_values[place]);
            }
        }
    }

    auto begin() { return (tidy(), m_values.begin()); }
    auto end() { return (tidy(), m_values.end()); }

private:
    static constexpr std::size_t pageSize = 256;
    static constexpr std::uint32_t nowhere = std::numeric_limits<std::uint32_t>::max();

    struct Page {
        std::vector<std::uint32_t> places; ///< Empty while none is used.
        std::uint32_t used = 0;
    };

    std::uint32_t placeOf(ActorIndex actor) const {
        const std::size_t page = actor / pageSize;
        return page < m_pages.size() && m_pages[page].used > 0
                   ? m_pages[page].places[actor % pageSize]
                   : nowhere;
    }

    void sort() {
        std::vector<std::uint32_t> order(m_actors.size());
        std::iota(order.begin(), order.end(), 0U);
        std::ranges::sort(order, {}, [this](std::uint32_t place) { return m_actors[place]; });
        std::vector<T> values;
        values.reserve(order.size());
        for (const std::uint32_t place : order) {
            values.push_back(std::move(m_values[place]));
        }
        m_values = std::move(values);
        std::ranges::sort(m_actors);
    }

    std::vector<ActorIndex> m_actors;
    std::vector<T> m_values;
    std::vector<Page> m_pages;
    std::size_t m_size = 0;
    bool m_isTidy = true;
};

} // namespace sandtable
