method-automaton = доказанный автомат
method-ray-table = таблица, заполненная по лучам

## Errors

formula-many-games = правила зависят от `{ $name }`, поэтому начальные позиции относятся к разным играм, а формула описывает одну игру
formula-many-games-help = задайте `{ $name }` одно значение через `пусть` или сделайте его переменной в строке `память`
formula-needs-numbers = для формулы нужна игра на выигрыш, в которой позиция состоит из чисел или из одного списка чисел
claim-reads-parameter = утверждение должно говорить о позиции, а `{ $name }` не куча и не переменная памяти

## Rules

formula-none = Закономерность не найдена.
formula-mover = тот, кто ходит,
formula-player = { $player } при своём ходе
formula-loses-where = Правило: { $loser } проигрывает тогда и только тогда, когда
formula-only-automaton = Короткого правила не нашлось, но победителя определяет автомат.
formula-by-values = Тот, кто ходит, проигрывает тогда и только тогда, когда ним-сумма чисел Гранди всех куч равна 0.
formula-value-where = число Гранди кучи равно { $value }, когда
formula-of-starts = Речь о позициях, в которых память имеет начальные значения.
formula-observed = Замечено, но не доказано: верно, пока все числа не больше { $reach }.
formula-observed-heaps = Число куч в проверенных позициях: до { $count }.
formula-proved = Доказано для чисел любой величины, автоматом из { $states } { $states ->
        [one] состояния
       *[other] состояний
    }.

## Claims

claim-is = Утверждение: { $loser } проигрывает тогда и только тогда, когда { $claim }
claim-proved = Оно верно.
claim-observed = Контрпример не найден.
claim-untested = Оно не проверено: не удалось решить даже малые позиции.
claim-refuted = Оно неверно, хотя и лишь за пределами позиций, которые удалось перебрать.
claim-misses-loss = Оно неверно: при { $position } условие не выполнено, но { $loser } проигрывает.
claim-false-loss = Оно неверно: при { $position } условие выполнено, но { $loser } не проигрывает.

## Automata

automaton-title = Автомат из { $states } { $states ->
        [one] состояния
       *[other] состояний
    }
automaton-base = в системе с основанием { $base }
automaton-places = жадно, с весами разрядов { $places }
automaton-reads = Он читает цифры { $numbers } начиная со старших; числа записаны { $numeration }
automaton-run = Он начинает в состоянии 0.
automaton-run-or-win = Он начинает в состоянии 0. Если для очередных цифр нет стрелки или он закончил в состоянии без пометки, то выигрывает тот, кто ходит.
automaton-too-large = Для этого рисунка состояний слишком много; все они есть в формате `dot`.
automaton-state = состояние
automaton-at-end = в конце
automaton-arrows = цифры -> новое состояние
automaton-lost = проигрыш
automaton-drawn = ничья
automaton-value = значение { $value }
automaton-for = { $result } (ходит { $player })
automaton-both = { $first }, { $second }

## Code

code-loses = Проигрывает ли тот, кто ходит.
code-proved = Доказано для всех позиций, где игра ещё не окончена.
code-observed = Не доказано: проверено только для чисел до { $reach }.
code-player = `player` указывает, кто ходит: 0 для первого игрока, 1 для второго.

## Certificates

proof-no-ranking = из указанных величин не следует, что игра заканчивается
proof-wrong-automaton = в некоторой позиции ответ автомата не согласуется с ходами
