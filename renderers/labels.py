"""The few words that a renderer adds itself, in the document's language."""

from typing import NamedTuple


class Labels(NamedTuple):
    contents: str
    figure: str
    table: str
    sources: str
    overview: str
    continued: str
    no_picture: str
    page: str
    slide: str
    row: str
    total: str
    share: str
    growth: str
    count: str


_WORDS = {
    "en": "Contents|Figure|Table|Sources|Overview|continued|Picture not available|p.|slide|row|Total|Share|Growth|Count",
    "de": "Inhalt|Abbildung|Tabelle|Quellen|Übersicht|Fortsetzung|Bild nicht verfügbar|S.|Folie|Zeile|Gesamt|Anteil|Wachstum|Anzahl",
    "fr": "Sommaire|Figure|Tableau|Sources|Aperçu|suite|Image indisponible|p.|diapositive|ligne|Total|Part|Croissance|Nombre",
    "es": "Índice|Figura|Tabla|Fuentes|Resumen|continuación|Imagen no disponible|p.|diapositiva|fila|Total|Cuota|Crecimiento|Cantidad",
    "it": "Indice|Figura|Tabella|Fonti|Panoramica|continua|Immagine non disponibile|p.|diapositiva|riga|Totale|Quota|Crescita|Numero",
    "pt": "Sumário|Figura|Tabela|Fontes|Visão geral|continuação|Imagem indisponível|p.|slide|linha|Total|Parcela|Crescimento|Contagem",
    "nl": "Inhoud|Figuur|Tabel|Bronnen|Overzicht|vervolg|Afbeelding niet beschikbaar|p.|dia|rij|Totaal|Aandeel|Groei|Aantal",
    "sv": "Innehåll|Figur|Tabell|Källor|Översikt|forts.|Bilden är inte tillgänglig|s.|bild|rad|Totalt|Andel|Tillväxt|Antal",
    "pl": "Spis treści|Rysunek|Tabela|Źródła|Przegląd|cd.|Obraz niedostępny|s.|slajd|wiersz|Razem|Udział|Wzrost|Liczba",
    "cs": "Obsah|Obrázek|Tabulka|Zdroje|Přehled|pokračování|Obrázek není k dispozici|s.|snímek|řádek|Celkem|Podíl|Růst|Počet",
    "tr": "İçindekiler|Şekil|Tablo|Kaynaklar|Genel bakış|devam|Resim mevcut değil|s.|slayt|satır|Toplam|Pay|Büyüme|Sayı",
    "el": "Περιεχόμενα|Εικόνα|Πίνακας|Πηγές|Επισκόπηση|συνέχεια|Η εικόνα δεν είναι διαθέσιμη|σ.|διαφάνεια|γραμμή|Σύνολο|Μερίδιο|Αύξηση|Πλήθος",
    "ru": "Содержание|Рисунок|Таблица|Источники|Обзор|продолжение|Изображение недоступно|с.|слайд|строка|Итого|Доля|Рост|Количество",
    "uk": "Зміст|Рисунок|Таблиця|Джерела|Огляд|продовження|Зображення недоступне|с.|слайд|рядок|Разом|Частка|Зростання|Кількість",
    "vi": "Mục lục|Hình|Bảng|Nguồn|Tổng quan|tiếp theo|Không có hình ảnh|tr.|trang chiếu|hàng|Tổng cộng|Tỷ trọng|Tăng trưởng|Số lượng",
    "zh": "目录|图|表|资料来源|概览|续|图片不可用|页|幻灯片|行|合计|占比|增长|数量",
    "ja": "目次|図|表|出典|概要|続き|画像を表示できません|p.|スライド|行|合計|構成比|伸び率|件数",
    "ko": "목차|그림|표|출처|개요|계속|이미지를 표시할 수 없음|p.|슬라이드|행|합계|비중|성장률|개수",
    "ar": "المحتويات|شكل|جدول|المصادر|نظرة عامة|تابع|الصورة غير متاحة|ص|شريحة|صف|المجموع|الحصة|النمو|العدد",
    "he": "תוכן העניינים|איור|טבלה|מקורות|סקירה|המשך|התמונה אינה זמינה|עמ׳|שקופית|שורה|סך הכול|חלק|צמיחה|כמות",
    "hi": "विषय-सूची|चित्र|तालिका|स्रोत|अवलोकन|जारी|चित्र उपलब्ध नहीं|पृ.|स्लाइड|पंक्ति|कुल|हिस्सा|वृद्धि|संख्या",
    "th": "สารบัญ|รูปที่|ตารางที่|แหล่งข้อมูล|ภาพรวม|ต่อ|ไม่มีรูปภาพ|หน้า|สไลด์|แถว|รวม|สัดส่วน|การเติบโต|จำนวน",
}  # fmt: skip

LANGUAGES = tuple(_WORDS)


def primary(language: str) -> str:
    """`de` for `de-CH`."""
    return language.replace("_", "-").partition("-")[0].lower()


def labels_for(language: str) -> Labels:
    return Labels(*_WORDS.get(primary(language), _WORDS["en"]).split("|"))
