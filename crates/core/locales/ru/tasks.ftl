## Variants

example-exam-variants = то же задание с константами для `lastmove variants`
variants-bad-count = число вариантов должно быть от 1 до { $most }
variants-no-questions = в правилах нет вопросов, поэтому у вариантов не будет ответов
variants-no-questions-help = добавьте строку вроде `вопрос 1: мин S где Ваня выигрывает`
variants-not-numbers = перебирать можно только целые числа: { $ranges }
variants-range-help = укажите константу и её значения, например `N из 70..150`
variants-fault = при { $constants }: { $reason }
variants-nothing-varies = ни одна константа не меняется, поэтому вариант только один
variants-tried = проверено наборов констант: { $tried } из { $total }; с вопросом без ответа: { $unanswered }, с повтором ответов: { $repeated }
variants-none = нет ни одного подходящего варианта; { $why }
variants-widen = расширьте диапазон или меняйте ещё одну константу
variants-too-few = найдено вариантов: только { $found } из { $wanted }; { $why }. Расширьте диапазон или меняйте ещё одну константу
variants-title = Игра двух игроков
variants-variant = Вариант
variants-number = Вариант { $number }
variants-task = Задание { $label }
variants-question-name = { $task }, вариант { $number }
variants-key = Ответы
variants-solution = Решение варианта { $number }
variants-answer = Ответ:
variants-answer-is = Ответ: { $answer }.
variants-no-value = нет

task-no-prose = это не удаётся изложить словами экзаменационного задания
task-only-heaps = словами экзаменационного задания излагаются только игры с кучами камней и без строки `память`
task-one-start-line = словами экзаменационного задания излагаются только правила с одной строкой `старт`
task-no-prose-help = константы и ответы вариантов можно получить в форматах `csv` и `json`

## Names, in the forms that sentences need. A name from the rules is never declined, and has no known gender.

task-name = { $side ->
        [first] Петя
        [second] Ваня
       *[named] { $player }
    }
task-other-name = { $side ->
        [first] Ваня
        [second] Петя
       *[named] { $opponent }
    }
task-player = { $side ->
        [named] игрок { $player }
       *[other] { task-name }
    }
task-opponent = { $side ->
        [named] игрок { $opponent }
       *[other] { task-other-name }
    }
task-of-player = { $side ->
        [first] Пети
        [second] Вани
       *[named] игрока { $player }
    }
task-of-opponent = { $side ->
        [first] Вани
        [second] Пети
       *[named] игрока { $opponent }
    }
task-the-heap = { $heap ->
        [only] кучи
        [any] одной из куч (по своему выбору)
        [this] этой кучи
        [another] другой кучи
        [first] первой кучи
        [second] второй кучи
        [third] третьей кучи
        [fourth] четвёртой кучи
       *[numbered] кучи № { $number }
    }
task-to-heap = { $heap ->
        [only] в кучу
        [any] в одну из куч (по своему выбору)
        [this] в эту кучу
        [another] в другую кучу
        [first] в первую кучу
        [second] во вторую кучу
        [third] в третью кучу
        [fourth] в четвёртую кучу
       *[numbered] в кучу № { $number }
    }
task-from-heap = из { task-the-heap }
task-in-heap = { $heap ->
        [only] в куче
        [any] в одной из куч (по своему выбору)
        [this] в этой куче
        [another] в другой куче
        [first] в первой куче
        [second] во второй куче
        [third] в третьей куче
        [fourth] в четвёртой куче
       *[numbered] в куче № { $number }
    }
task-own = { $side ->
       *[other] своим
    }
task-nth-move = { task-own } { $moves ->
        [1] первым
        [2] вторым
        [3] третьим
       *[other] { $moves }-м
    } ходом
task-by-nth-move = { $moves ->
        [1] { task-own } первым ходом
        [2] { task-own } первым или вторым ходом
       *[other] не позднее своего { $moves }-го хода
    }

## Joining phrases

task-text = { $text }
task-sentence = { $what }.
task-brackets = ({ $what })
task-comma = { $left }, { $right }
task-and = { $left } и { $right }
task-or = { $left } или { $right }
task-but = { $left }, но { $right }
task-not = неверно, что { $what }
task-with-legend = { $what } (здесь { $legend })
task-means = { $letter } — { $noun }
task-means-before-move = { $letter } — { $noun } до хода

## The game

task-players = В игре участвуют двое: { task-name } и { task-other-name }.
task-heaps = Перед ними { $count ->
        [1] лежит куча
        [2] лежат две кучи
        [3] лежат три кучи
        [one] лежит { $count } куча
        [few] лежат { $count } кучи
       *[many] лежат { $count } куч
    } камней.
task-turns = Ходят по очереди, начинает { task-player }.
task-moves = За один ход игрок может выполнить одно из действий:
task-moves-of = За один ход { task-player } может выполнить одно из действий:
task-nobody-moves = Ходов нет ни у одного из игроков.
task-no-moves-of = У { task-of-player } ходов нет.
task-never-negative = Убрать из кучи больше камней, чем в ней есть, нельзя.
task-may-be-negative = Убрать из кучи больше камней, чем в ней есть, можно: тогда количество камней в ней считается отрицательным.
task-allowed = Ход разрешён, только если после него { $condition }.
task-allowed-for-each = Ход разрешён, только если после него для каждой кучи верно: { $condition }.
task-no-idle-move = Ход, который ничего не меняет, делать нельзя.
task-no-idle-move-but-pass = Ход, который ничего не меняет, делать нельзя (кроме пропуска хода).
task-no-revisit = Нельзя получать количества камней, которые уже встречались в этой партии, в том числе в начальный момент.
task-order-of-heaps = Порядок куч при этом учитывается.
task-no-opponents-last = Нельзя повторять ход, который только что сделал соперник.
task-no-own-last = Игроку нельзя повторять свой предыдущий ход.
task-same-move = То же действие с другой кучей считается тем же ходом.
task-ending = Игра заканчивается, как только { $condition }. При этом { $result }.
task-first-ending = Если после хода { $condition }, то игра заканчивается и { $result }.
task-later-ending = Иначе, если после хода { $condition }, то игра заканчивается и { $result }.
task-mover-wins = выигрывает тот, кто сделал последний ход
task-mover-loses = проигрывает тот, кто сделал последний ход
task-is-drawn = объявляется ничья
task-player-wins = выигрывает { task-player }
task-stuck = Если игрок в свою очередь не может сделать ход, то { $result }.
task-stuck-wins = он выигрывает
task-stuck-loses = он проигрывает
task-heap-has = { task-in-heap } { $stones }
task-start = В начальный момент { $heaps }.
task-starts = В начальный момент { $heaps }; { $ranges }.
task-over-at-start = Начальные позиции, в которых игра уже окончена, не рассматриваются.
task-strategy = У игрока есть выигрышная стратегия, если он может выиграть, как бы ни ходил соперник.
task-counting-moves = Ходы каждого игрока считаются отдельно. Выиграть своим k-м ходом — значит выиграть, сделав k ходов, даже если последний ход в партии сделает соперник.

## Moves

task-stones = { $count } { $count ->
        [one] камень
        [few] камня
       *[many] камней
    }
task-stones-in-range = от { $from } до { $to } { $to ->
        [one] камня
       *[other] камней
    }
task-any-stones = любое положительное количество камней
task-as-many-as-other = столько камней, сколько их в другой куче
task-rounding = { $rounding ->
        [down] {" "}с округлением вниз
        [up] {" "}с округлением вверх
       *[none] {""}
    }
task-times = { $times } { $times ->
        [few] раза
       *[other] раз
    }
task-add = добавить { task-to-heap } { $stones }
task-take = убрать { task-from-heap } { $stones }
task-multiply = увеличить количество камней { task-in-heap } в { task-times }
task-divide = уменьшить количество камней { task-in-heap } в { task-times }{ task-rounding }
task-append = приписать { $digits } справа к записи количества камней { task-in-heap }
task-prepend = приписать { $digits } слева к записи количества камней { task-in-heap }
task-assign = сделать количество камней { task-in-heap } равным { $value }{ task-rounding }
task-split = заменить любую одну кучу { $count ->
        [one] кучей, в которой
       *[other] кучами, в которых
    } { $parts }
task-pass = пропустить ход
task-at-once = { $left } и одновременно { $right }
task-where = { $what }, где { $choices }
task-if = { $what }, если { $condition }
task-once = { $what } (это можно сделать только один раз за всю партию)
task-once-each = { $what } (каждый игрок может сделать это только один раз за партию)
task-any-in-range = { $name } — любое целое число от { $from } до { $to }
task-any-divisor = { $name } — любой делитель числа { $of }
task-any-digit = { $name } — любая цифра числа { $of }
task-any-listed = { $name } — любое из чисел { $members }

## Conditions. Every subject is neuter.

task-stones-in = количество камней { task-in-heap }
task-total = суммарное количество камней в кучах
task-product = произведение количеств камней в кучах
task-largest = количество камней в наибольшей куче
task-smallest = количество камней в наименьшей куче
task-moves-to-win = количество ходов победителя при наилучшей игре обоих
task-winning-moves = количество различных позиций после выигрышных первых ходов { task-of-player }
task-grundy = число Гранди начальной позиции
task-relation = { $sign ->
        [equal] равно
        [unequal] не равно
        [less] меньше
        [at-most] не больше
        [greater] больше
       *[at-least] не меньше
    }
task-is = { $subject } { task-relation } { $value }
task-becomes = { $subject } становится { $sign ->
        [equal] равным
        [unequal] отличным от
        [at-most] не более
        [at-least] не менее
       *[other] { task-relation }
    } { $value }
task-compared = { $subject } { $sign ->
        [equal] такое же, как
        [unequal] не такое, как
       *[other] { task-relation }, чем
    } { $noun }
task-is-or-not = { $holds ->
        [no] не{" "}
       *[yes] {""}
    }
task-is-even = { $subject } { $holds ->
        [no] нечётно
       *[yes] чётно
    }
task-is-prime = { $subject } { task-is-or-not }является простым числом
task-is-multiple = { $subject } { task-is-or-not }делится на { $divisor }
task-is-in-range = { $subject } { task-is-or-not }лежит в пределах от { $from } до { $to } включительно
task-is-listed = { $subject } { task-is-or-not }входит в набор чисел { $members }
task-leaves = { $subject } { task-is-or-not }даёт остаток { $remainder } при делении на { $divisor }

## Questions

task-wanted = { $pick ->
        [only] значение { $name }
        [all] все значения { $name }
        [tuples] все наборы { $name }
        [min] наименьшее значение { $name }
        [max] наибольшее значение { $name }
        [least] { $count ->
            [2] два наименьших значения
            [one] { $count } наименьшее значение
            [few] { $count } наименьших значения
           *[many] { $count } наименьших значений
        } { $name }
        [greatest] { $count ->
            [2] два наибольших значения
            [one] { $count } наибольшее значение
            [few] { $count } наибольших значения
           *[many] { $count } наибольших значений
        } { $name }
        [sum] сумму всех значений { $name }
        [product] произведение всех значений { $name }
       *[count] количество значений { $name }
    }
task-find = Найдите { task-wanted }, при { $pick ->
        [only] котором
        [min] котором
        [max] котором
       *[other] которых
    }
task-consider = Рассмотрим начальные позиции, для которых
task-consider-all = Рассмотрим все начальные позиции.
task-find-among = { $pick ->
        [count] Найдите количество таких позиций
        [sum] Сложите значения { $name }, по одному для каждой такой позиции
        [product] Перемножьте значения { $name }, по одному для каждой такой позиции
       *[other] Среди этих позиций найдите { task-wanted }
    }
task-such-that = { $lead } { $condition }.
task-such-that-all = { $lead } одновременно выполняются условия:
task-write-in-order = Запишите значения в порядке возрастания.
task-write-tuples = Запишите числа набор за набором, упорядочив наборы по возрастанию первых чисел, затем вторых и так далее.
task-slip-happened = Известно, что после неудачного первого хода { task-of-opponent } { task-player } выиграл { task-nth-move }.
task-it-can-happen = это возможно
task-has-strategy = у { task-of-player } есть выигрышная стратегия
task-has-no-strategy = у { task-of-player } нет выигрышной стратегии
task-nobody-has-strategy = ни у одного из игроков нет выигрышной стратегии
task-wins-at = { task-player } может выиграть { task-nth-move }
task-wins-in-reply = { task-opponent } не может выиграть за один ход, но после любого его хода { task-player } может выиграть { task-nth-move }
task-not-at-once = { task-player } не может выиграть за один ход
task-wins-anyway = { task-player } может выиграть { task-nth-move }, как бы ни ходил { task-opponent }
task-wins-within = у { task-of-player } есть стратегия, позволяющая выиграть { task-by-nth-move } при любой игре { task-of-opponent }
task-cannot-win-within = у { task-of-player } нет стратегии, позволяющей гарантированно выиграть { task-by-nth-move }
task-after-slip = после какого-нибудь первого хода { task-of-opponent } { $claim }
task-after-slip-of-second = после какого-нибудь первого хода { task-of-player } и какого-нибудь ответа { task-of-opponent } { $claim }
